from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0002_submissions'),
    ]

    operations = [
        migrations.AddField(
            model_name='seat',
            name='matched_for',
            field=models.CharField(blank=True, max_length=24),
        ),
        migrations.AddField(
            model_name='seat',
            name='moved_from',
            field=models.TextField(blank=True),
        ),
    ]
