from typing import Any

from django.db import migrations


def bring_forward(apps: Any, schema_editor: Any) -> None:
    """The level of dots is the set of dots on blank backs, and a club with pupils is a class."""

    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(schema_editor.connection.alias)

    users, members = rows("accounts.User"), rows("games.Membership")
    for some in (users, members, rows("games.Seat")):
        some.filter(style="dots").update(style="blank", card_set="dots")
    rows("games.FirstTap").filter(level="dots").update(level="blank", card_set="dots")

    # A club's level stood in for the child's own, so it had numerals whatever they had at home.
    visitors = members.filter(card_set="", user__classroom=None).exclude(style="")
    visitors.update(card_set="numerals")
    # A pupil's set is their own.
    pupils = members.filter(user__classroom__isnull=False, card_set="dots")
    users.filter(pk__in=pupils.values("user")).update(card_set="dots")
    pupils.update(card_set="")

    rows("games.Club").filter(pk__in=users.values("classroom")).update(is_class=True)
    rows("games.PupilLogin").filter(door_code="").update(may_be_at_home=True)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0010_card_sets"),
        ("games", "0026_card_sets"),
    ]

    operations = [migrations.RunPython(bring_forward, migrations.RunPython.noop)]
