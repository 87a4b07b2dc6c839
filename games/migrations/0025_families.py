import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0024_devices'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Showing',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('session_key', models.CharField(max_length=40, unique=True)),
                ('code', models.CharField(max_length=6, null=True, unique=True)),
                ('screen', models.CharField(blank=True, db_index=True, max_length=32)),
                ('expires_at', models.DateTimeField()),
            ],
        ),
        migrations.AddField(
            model_name='club',
            name='household',
            field=models.OneToOneField(blank=True, editable=False, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='destination',
            name='is_muted',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='device',
            name='by_card',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='device',
            name='kind',
            field=models.CharField(blank=True, max_length=16),
        ),
        migrations.AddField(
            model_name='joinrequest',
            name='allows_card',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='joinrequest',
            name='as_parent',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='keepoffer',
            name='by_card',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='membership',
            name='allows_card',
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name='membership',
            name='card_asked_at',
            field=models.DateTimeField(blank=True, editable=False, null=True),
        ),
        migrations.AddField(
            model_name='membership',
            name='card_issued_at',
            field=models.DateTimeField(blank=True, editable=False, null=True),
        ),
        migrations.AlterField(
            model_name='game',
            name='kind',
            field=models.CharField(choices=[('hosted', 'Hosted'), ('quick', 'Quick match'), ('lesson', 'Lesson'), ('invited', 'Challenge'), ('round', 'Club round'), ('cup', 'Family cup'), ('changed', 'Changed rematch'), ('computer', 'Set up against the computer'), ('ladder', 'Ladder')], default='hosted', max_length=8),
        ),
        migrations.AddConstraint(
            model_name='device',
            constraint=models.UniqueConstraint(condition=models.Q(('used_at', None)), fields=('user',), name='one_code_a_person'),
        ),
        migrations.AddField(
            model_name='showing',
            name='game',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='games.game'),
        ),
        migrations.AddField(
            model_name='showing',
            name='user',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
    ]
