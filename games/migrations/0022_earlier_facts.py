"""Nothing: 0029 works out the facts of every earlier game, so that each is replayed only once."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0021_guests_wait")]
