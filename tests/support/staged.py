"""A costly scene is made once in each process, and later tests are given a copy of it."""

import pickle
from datetime import datetime

from django.apps import apps
from django.contrib.auth.models import Group
from django.db import connection, transaction
from django.utils import timezone

from games.accounts.models import User

from .databases import LASTING_TABLES

_made = {}


def staged(make):
    """As `make()` on an empty database, rows and all. Its leases and clocks are as fresh."""
    assert not User.objects.exists()
    key = make, connection.in_atomic_block  # where nothing that follows a commit is done
    if key not in _made:
        scene = make()
        _made[key] = pickle.dumps((scene, _tables(), timezone.now()))
        return scene
    scene, tables, made_at = pickle.loads(_made[key])
    since = timezone.now() - made_at
    with transaction.atomic():
        Group.objects.all().delete()  # the one that `migrate` made is in the copy too
        for label, rows in tables.items():
            model = apps.get_model(label)
            if model is not User:  # whose last login is signed into their reset link
                _postpone(rows, since)
            model._base_manager.bulk_create(rows)
    return scene


def _tables():
    return {
        model._meta.label: list(model._base_manager.all())
        for model in apps.get_models(include_auto_created=True)
        if model._meta.db_table not in LASTING_TABLES and not model._meta.proxy
    }


def _postpone(rows, by):
    for row in rows:
        vars(row).update({k: v + by for k, v in vars(row).items() if isinstance(v, datetime)})
