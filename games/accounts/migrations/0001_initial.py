import django.utils.timezone
import games.accounts.guests
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('auth', '0012_alter_user_first_name_max_length'),
    ]

    operations = [
        migrations.CreateModel(
            name='User',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('password', models.CharField(max_length=128, verbose_name='password')),
                ('last_login', models.DateTimeField(blank=True, null=True, verbose_name='last login')),
                ('is_superuser', models.BooleanField(default=False, help_text='Designates that this user has all permissions without explicitly assigning them.', verbose_name='superuser status')),
                ('username', models.CharField(max_length=24, unique=True, verbose_name='name')),
                ('name_key', models.CharField(editable=False, max_length=255, unique=True)),
                ('email', models.EmailField(blank=True, max_length=254)),
                ('avatar', models.CharField(default=games.accounts.guests.random_avatar, max_length=16)),
                ('is_guest', models.BooleanField(default=False)),
                ('guest_name', models.CharField(blank=True, max_length=24)),
                ('is_active', models.BooleanField(default=True, help_text='Off while the person is banned.')),
                ('is_staff', models.BooleanField(default=False)),
                ('date_joined', models.DateTimeField(default=django.utils.timezone.now)),
                ('last_seated_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('style', models.CharField(choices=[('guided', 'Guided'), ('counting', 'Counting practice'), ('quick', 'Quick')], default='guided', max_length=8)),
                ('auto_wild', models.BooleanField(default=False)),
                ('groups', models.ManyToManyField(blank=True, help_text='The groups this user belongs to. A user will get all permissions granted to each of their groups.', related_name='user_set', related_query_name='user', to='auth.group', verbose_name='groups')),
                ('user_permissions', models.ManyToManyField(blank=True, help_text='Specific permissions for this user.', related_name='user_set', related_query_name='user', to='auth.permission', verbose_name='user permissions')),
            ],
            options={
                'permissions': [('ban_user', 'Can ban a user'), ('unban_user', 'Can unban a user'), ('rename_user', 'Can rename a user'), ('issue_reset_link', 'Can issue a reset link')],
            },
        ),
    ]
