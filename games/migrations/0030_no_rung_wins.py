from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0029_past_games_count")]

    operations = [migrations.DeleteModel(name="RungWin")]
