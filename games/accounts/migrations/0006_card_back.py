from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_classes"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="card_back",
            field=models.CharField(blank=True, max_length=16),
        ),
        migrations.AddField(
            model_name="user",
            name="usual_avatar",
            field=models.CharField(blank=True, max_length=16),
        ),
    ]
