from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0030_no_rung_wins'),
    ]

    operations = [
        migrations.CreateModel(
            name='Failure',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('part', models.CharField(max_length=64)),
                ('reason', models.TextField()),
                ('times', models.PositiveIntegerField(default=1)),
                ('last_at', models.DateTimeField()),
                ('is_over', models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name='SiteSettings',
            fields=[
                ('id', models.PositiveSmallIntegerField(default=1, primary_key=True, serialize=False)),
                ('set_up_at', models.DateTimeField(blank=True, null=True)),
                ('name', models.CharField(blank=True, max_length=30)),
                ('audience', models.CharField(choices=[('family', 'A family'), ('school', 'A school'), ('public', 'The public')], default='public', max_length=8)),
                ('is_by_invitation', models.BooleanField(default=False)),
                ('time_zone', models.CharField(blank=True, max_length=64)),
                ('origin', models.TextField(blank=True)),
                ('is_closed_by_variable', models.BooleanField(blank=True, null=True)),
                ('zone_of_variable', models.CharField(blank=True, max_length=64)),
                ('backup_folder', models.TextField(blank=True)),
                ('copied_at', models.DateTimeField(blank=True, null=True)),
                ('mail_host', models.CharField(blank=True, max_length=253)),
                ('mail_port', models.PositiveIntegerField(blank=True, null=True)),
                ('mail_security', models.CharField(choices=[('smtp+tls', 'STARTTLS'), ('smtps', 'SSL/TLS'), ('smtp', 'None')], default='smtp+tls', max_length=8)),
                ('mail_user', models.CharField(blank=True, max_length=254)),
                ('mail_password', models.TextField(blank=True)),
                ('mail_sender', models.CharField(blank=True, max_length=254)),
            ],
        ),
    ]
