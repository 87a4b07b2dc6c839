import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('accounts', '0008_reset_links_for_superusers'),
        ('auth', '0012_alter_user_first_name_max_length'),
        ('games', '0025_families'),
    ]

    operations = [
        migrations.AddField(
            model_name='user',
            name='co_parent_of',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='co_parents', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='user',
            name='gate_pin',
            field=models.CharField(blank=True, editable=False, max_length=100),
        ),
        migrations.AddConstraint(
            model_name='user',
            constraint=models.CheckConstraint(condition=models.Q(('co_parent_of', None), ('is_guest', False), _connector='OR'), name='a_second_parent_has_an_account'),
        ),
    ]
