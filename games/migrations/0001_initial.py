import django.db.models.deletion
import django.utils.timezone
import games.tools.codes
import games.models.clubs
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Club',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=40)),
                ('invitation', models.CharField(default=games.models.clubs.new_invitation, editable=False, max_length=20, unique=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name='Game',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('code', models.CharField(default=games.tools.codes.new_code, max_length=8, unique=True)),
                ('status', models.CharField(choices=[('waiting', 'Waiting'), ('playing', 'Playing'), ('finished', 'Finished'), ('aborted', 'Aborted')], default='waiting', max_length=8)),
                ('kind', models.CharField(choices=[('hosted', 'Hosted'), ('quick', 'Quick match'), ('lesson', 'Lesson')], default='hosted', max_length=8)),
                ('edition', models.CharField(choices=[('classic', 'Classic'), ('bicycle', 'Bicycle')], default='classic', max_length=8)),
                ('length', models.CharField(choices=[('hand', 'One hand'), ('short', 'Short match'), ('match', 'Full match')], default='hand', max_length=8)),
                ('wild', models.CharField(blank=True, default='J', max_length=16)),
                ('last_turn', models.BooleanField(default=False)),
                ('upcard', models.BooleanField(default=False)),
                ('is_public', models.BooleanField(default=False, verbose_name='public')),
                ('is_rated', models.BooleanField(default=False, verbose_name='rated')),
                ('max_seats', models.PositiveSmallIntegerField(default=6)),
                ('speed', models.CharField(choices=[('relaxed', 'Relaxed'), ('normal', 'Normal'), ('fast', 'Fast')], default='normal', max_length=8)),
                ('turn_seconds', models.PositiveSmallIntegerField(default=0)),
                ('offers_bots', models.BooleanField(default=False)),
                ('first', models.PositiveSmallIntegerField(default=0)),
                ('seed_hash', models.CharField(blank=True, max_length=64)),
                ('has_head_start', models.BooleanField(default=False)),
                ('snapshot', models.TextField(blank=True, editable=False)),
                ('log', models.TextField(blank=True, editable=False)),
                ('version', models.PositiveIntegerField(default=0)),
                ('revision', models.PositiveIntegerField(default=0)),
                ('turn', models.PositiveSmallIntegerField(default=0)),
                ('deadline', models.DateTimeField(blank=True, null=True)),
                ('timed_out', models.BooleanField(default=False)),
                ('due_at', models.DateTimeField(blank=True, null=True)),
                ('active_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('ending', models.CharField(blank=True, choices=[('won', 'Played to the end'), ('given_up', 'Given up'), ('closed', 'Closed before the deal'), ('expired', 'Idle for too long'), ('stopped', 'Stopped by an admin')], max_length=8)),
                ('created_at', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ('started_at', models.DateTimeField(blank=True, null=True)),
                ('finished_at', models.DateTimeField(blank=True, null=True)),
                ('club', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='tables', to='games.club')),
                ('host', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('rematch', models.OneToOneField(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='games.game')),
            ],
            options={
                'permissions': [('abort_game', 'Can abort a game'), ('hand_over_seat', 'Can hand a seat to a bot'), ('void_result', 'Can void a result'), ('check_record', 'Can check a record')],
            },
        ),
        migrations.CreateModel(
            name='Membership',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('joined_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('club', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='memberships', to='games.club')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='memberships', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Move',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('seat', models.PositiveSmallIntegerField()),
                ('text', models.CharField(max_length=12)),
                ('mover', models.CharField(choices=[('person', 'Person'), ('bot', 'Bot'), ('quick', 'Quick play'), ('clock', 'Time-out')], max_length=6)),
                ('made_at', models.DateTimeField()),
                ('game', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='moves', to='games.game')),
            ],
            options={
                'ordering': ['number'],
            },
        ),
        migrations.CreateModel(
            name='Presence',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('source', models.CharField(max_length=32)),
                ('expires_at', models.DateTimeField()),
                ('game', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='presences', to='games.game')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Report',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=40)),
                ('reason', models.CharField(choices=[('rude', 'It is rude or unkind'), ('personal', 'It gives away private details'), ('posing', 'It pretends to be someone else'), ('advert', 'It is an advert'), ('other', 'Something else')], max_length=40)),
                ('visitor', models.CharField(blank=True, editable=False, max_length=32)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('settled_at', models.DateTimeField(blank=True, null=True)),
                ('reported', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='reports', to=settings.AUTH_USER_MODEL)),
                ('reporter', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('settled_by', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Result',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('player', models.BigIntegerField()),
                ('finished_at', models.DateTimeField()),
                ('edition', models.CharField(choices=[('classic', 'Classic'), ('bicycle', 'Bicycle')], max_length=8)),
                ('opponents', models.CharField(blank=True, choices=[('people', 'Against people'), ('bots', 'Against computers')], max_length=8)),
                ('seat_count', models.PositiveSmallIntegerField()),
                ('result_count', models.PositiveSmallIntegerField()),
                ('place', models.PositiveSmallIntegerField()),
                ('won', models.BooleanField()),
                ('longest_chain', models.PositiveSmallIntegerField()),
                ('cut_short', models.BooleanField(default=False)),
                ('excluded', models.CharField(blank=True, choices=[('head_start', 'Head start'), ('one_device', 'One device'), ('daily_cap', 'Past the daily cap')], max_length=10)),
                ('is_rated', models.BooleanField(default=False, verbose_name='rated')),
                ('is_void', models.BooleanField(default=False, verbose_name='void')),
                ('rating_before', models.FloatField(blank=True, null=True)),
                ('rating_change', models.FloatField(blank=True, null=True)),
                ('edition_rating_before', models.FloatField(blank=True, null=True)),
                ('edition_rating_change', models.FloatField(blank=True, null=True)),
                ('game', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='results', to='games.game')),
                ('user', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='results', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Seat',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('index', models.PositiveSmallIntegerField()),
                ('bot', models.CharField(blank=True, max_length=16)),
                ('bot_level', models.CharField(blank=True, choices=[('easy', 'Easy'), ('sharp', 'Sharp')], max_length=8)),
                ('is_extra', models.BooleanField(default=False)),
                ('extra_name', models.CharField(blank=True, max_length=24)),
                ('extra_avatar', models.CharField(blank=True, max_length=16)),
                ('nickname', models.CharField(blank=True, max_length=24)),
                ('head_start', models.PositiveSmallIntegerField(default=0)),
                ('starts', models.BooleanField(default=False)),
                ('is_ready', models.BooleanField(default=True)),
                ('style', models.CharField(choices=[('guided', 'Guided'), ('counting', 'Counting practice'), ('quick', 'Quick')], default='guided', max_length=8)),
                ('auto_wild', models.BooleanField(default=False)),
                ('is_away', models.BooleanField(default=False)),
                ('timeouts', models.PositiveSmallIntegerField(default=0)),
                ('left_at', models.DateTimeField(blank=True, null=True)),
                ('resigned', models.BooleanField(default=False)),
                ('place', models.PositiveSmallIntegerField(blank=True, null=True)),
                ('game', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='seats', to='games.game')),
                ('user', models.ForeignKey(blank=True, db_index=False, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='seats', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['index'],
            },
        ),
        migrations.CreateModel(
            name='Standing',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('opponents', models.CharField(choices=[('people', 'Against people'), ('bots', 'Against computers')], max_length=8)),
                ('edition', models.CharField(blank=True, choices=[('classic', 'Classic'), ('bicycle', 'Bicycle')], max_length=8)),
                ('is_listed', models.BooleanField(default=False)),
                ('games', models.PositiveIntegerField(default=0)),
                ('wins', models.PositiveIntegerField(default=0)),
                ('chance_wins', models.FloatField(default=0)),
                ('streak', models.PositiveIntegerField(default=0)),
                ('best_streak', models.PositiveIntegerField(default=0)),
                ('longest_chain', models.PositiveSmallIntegerField(default=0)),
                ('week', models.DateField(blank=True, null=True)),
                ('week_wins', models.PositiveIntegerField(default=0)),
                ('month', models.DateField(blank=True, null=True)),
                ('month_wins', models.PositiveIntegerField(default=0)),
                ('rating', models.FloatField(default=1000.0)),
                ('shown_rating', models.IntegerField(default=0)),
                ('rated_games', models.PositiveIntegerField(default=0)),
                ('rated_wins', models.PositiveIntegerField(default=0)),
                ('rated_chance_wins', models.FloatField(default=0)),
                ('user', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='standings', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.AddIndex(
            model_name='game',
            index=models.Index(condition=models.Q(('due_at__isnull', False)), fields=['due_at'], name='game_due'),
        ),
        migrations.AddIndex(
            model_name='game',
            index=models.Index(fields=['status', 'is_public', 'id'], name='game_listing'),
        ),
        migrations.AddConstraint(
            model_name='game',
            constraint=models.CheckConstraint(condition=models.Q(('status__in', ['waiting', 'playing', 'finished', 'aborted'])), name='game_status'),
        ),
        migrations.AddConstraint(
            model_name='game',
            constraint=models.CheckConstraint(condition=models.Q(('status__in', ('waiting', 'playing')), ('due_at', None), _connector='OR'), name='only_open_games_are_due'),
        ),
        migrations.AddConstraint(
            model_name='membership',
            constraint=models.UniqueConstraint(fields=('club', 'user'), name='one_membership'),
        ),
        migrations.AddConstraint(
            model_name='move',
            constraint=models.UniqueConstraint(fields=('game', 'number'), name='one_move_a_version'),
        ),
        migrations.AddConstraint(
            model_name='presence',
            constraint=models.UniqueConstraint(fields=('game', 'user', 'source'), name='one_lease_a_source'),
        ),
        migrations.AddConstraint(
            model_name='report',
            constraint=models.UniqueConstraint(condition=models.Q(('settled_at', None)), fields=('reported', 'name', 'reporter'), name='one_open_report_a_person'),
        ),
        migrations.AddConstraint(
            model_name='report',
            constraint=models.UniqueConstraint(condition=models.Q(('settled_at', None), models.Q(('visitor', ''), _negated=True)), fields=('reported', 'name', 'visitor'), name='one_open_report_a_visitor'),
        ),
        migrations.AddIndex(
            model_name='result',
            index=models.Index(fields=['player', 'finished_at'], name='result_of_player'),
        ),
        migrations.AddConstraint(
            model_name='result',
            constraint=models.UniqueConstraint(fields=('game', 'player'), name='one_result_a_player'),
        ),
        migrations.AddIndex(
            model_name='seat',
            index=models.Index(fields=['user', 'game'], name='seat_of_user'),
        ),
        migrations.AddIndex(
            model_name='seat',
            index=models.Index(condition=models.Q(('place', None)), fields=['user'], name='seat_unplaced'),
        ),
        migrations.AddConstraint(
            model_name='seat',
            constraint=models.UniqueConstraint(fields=('game', 'index'), name='one_player_a_seat'),
        ),
        migrations.AddConstraint(
            model_name='seat',
            constraint=models.UniqueConstraint(condition=models.Q(('is_extra', False)), fields=('game', 'user'), name='one_own_seat_a_person'),
        ),
        migrations.AddConstraint(
            model_name='seat',
            constraint=models.CheckConstraint(condition=models.Q(('bot', ''), ('user', None), _connector='OR'), name='bots_have_no_user'),
        ),
        migrations.AddIndex(
            model_name='standing',
            index=models.Index(condition=models.Q(('is_listed', True)), fields=['opponents', 'edition', '-wins', 'user'], name='board_wins'),
        ),
        migrations.AddIndex(
            model_name='standing',
            index=models.Index(condition=models.Q(('is_listed', True)), fields=['opponents', 'edition', 'week', '-week_wins', 'user'], name='board_week'),
        ),
        migrations.AddIndex(
            model_name='standing',
            index=models.Index(condition=models.Q(('is_listed', True)), fields=['opponents', 'edition', 'month', '-month_wins', 'user'], name='board_month'),
        ),
        migrations.AddIndex(
            model_name='standing',
            index=models.Index(condition=models.Q(('is_listed', True)), fields=['opponents', 'edition', '-shown_rating', 'user'], name='board_rating'),
        ),
        migrations.AddIndex(
            model_name='standing',
            index=models.Index(condition=models.Q(('is_listed', True)), fields=['opponents', 'edition', '-best_streak', 'user'], name='board_streak'),
        ),
        migrations.AddIndex(
            model_name='standing',
            index=models.Index(condition=models.Q(('is_listed', True)), fields=['opponents', 'edition', '-longest_chain', 'user'], name='board_chain'),
        ),
        migrations.AddConstraint(
            model_name='standing',
            constraint=models.UniqueConstraint(fields=('user', 'opponents', 'edition'), name='one_standing_a_scope'),
        ),
    ]
