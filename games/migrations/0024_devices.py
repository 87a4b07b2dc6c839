"""Guests get devices as children do."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0023_covering_indexes")]

    operations = [
        migrations.RemoveConstraint("ChildDevice", "one_code_a_child"),
        migrations.RenameModel("ChildDevice", "Device"),
        migrations.RenameField("Device", "child", "user"),
    ]
