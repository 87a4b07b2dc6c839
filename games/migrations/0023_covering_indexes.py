from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0022_earlier_facts'),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name='firsttap',
            name='first_tap_of_user',
        ),
        migrations.RemoveIndex(
            model_name='result',
            name='result_of_player',
        ),
        migrations.AddIndex(
            model_name='firsttap',
            index=models.Index(fields=['user', 'made_at', 'level', 'number', 'tapped'], name='first_tap_of_user'),
        ),
        migrations.AddIndex(
            model_name='result',
            index=models.Index(fields=['player', 'finished_at', 'game', 'opponents', 'excluded', 'won', 'cut_short', 'is_void', 'longest_chain'], name='result_of_player'),
        ),
        migrations.AddIndex(model_name="game", index=models.Index(condition=models.Q(("club__isnull", False)), fields=["club", "status"], name="game_of_club")),
    ]
