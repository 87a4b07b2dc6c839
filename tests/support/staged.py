"""A costly scene is made once in each process, and later tests are given a copy of it."""

import pickle
from datetime import datetime

from django.apps import apps
from django.contrib.auth.models import Group, Permission
from django.contrib.contenttypes.models import ContentType
from django.db import connection, transaction
from django.utils import timezone

from games.accounts.models import User

# Django makes these again, with new ids, after each test that commits.
REMADE = (ContentType, Permission)

_made = {}


def staged(make):
    """As `make()` on an empty database, rows and all. Its leases and clocks are as fresh."""
    assert not User.objects.exists()
    key = make, connection.in_atomic_block  # where nothing that follows a commit is done
    if key not in _made:
        scene = make()
        _made[key] = pickle.dumps((scene, _tables(), _remade_ids(), timezone.now()))
        return scene
    scene, tables, old_ids, made_at = pickle.loads(_made[key])
    since = timezone.now() - made_at
    new_ids = {(name[0], old_ids[name]): pk for name, pk in _remade_ids().items()}
    with transaction.atomic():
        Group.objects.all().delete()  # the one that `migrate` made is in the copy too
        for label, rows in tables.items():
            model = apps.get_model(label)
            if model is not User:  # whose last login is signed into their reset link
                _postpone(rows, since)
            _repoint(model, rows, new_ids)
            model._base_manager.bulk_create(rows)
    return scene


def _tables():
    return {
        model._meta.label: list(model._base_manager.all())
        for model in apps.get_models(include_auto_created=True)
        if model not in REMADE and not model._meta.proxy
    }


def _remade_ids():
    kinds = ContentType.objects.values_list("pk", "app_label", "model")
    rights = Permission.objects.values_list("pk", "content_type__app_label", "codename")
    return {
        (model._meta.label, *name): pk
        for model, rows in zip(REMADE, (kinds, rights), strict=True)
        for pk, *name in rows
    }


def _repoint(model, rows, new_ids):
    for field in model._meta.fields:
        if field.related_model in REMADE:
            for row in rows:
                old = field.related_model._meta.label, field.value_from_object(row)
                setattr(row, field.attname, new_ids[old])


def _postpone(rows, by):
    for row in rows:
        vars(row).update({k: v + by for k, v in vars(row).items() if isinstance(v, datetime)})
