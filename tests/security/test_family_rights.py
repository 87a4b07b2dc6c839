"""Walks every route as a family's grown-ups. Each is held to a role of access.py, and to the
few things in which they differ from it."""

import pytest

from tests.security import family
from tests.security.access import rules_for
from tests.security.test_routes import asking_once, model_changed_by
from tests.support.factories import PASSWORD

LIKE = {"second_parent": "parent", "linked": "guest", "withdrawn": "visitor"}
DIFFERENCES = {
    "second_parent": {
        # They are not the first parent, whose seat, settings and club are her own.
        "can t/<str:code>/join/ {parents_table.code}",
        "cannot t/<str:code>/household/ {waiting.code} {parent.pk}",
        "cannot t/<str:code>/preferences/ {parents_table.code} {parent.pk}",
        "cannot household/grown-ups/<int:person_id>/ {second_parent.pk} remove",
        "cannot clubs/<int:club_id>/bring/<int:child_id>/ {family_club.pk} {childs_device.pk}",
        "cannot clubs/<int:club_id>/leave/ {family_club.pk}",
        "cannot clubs/<int:club_id>/play/ {family_club.pk}",
        "cannot clubs/<int:club_id>/withdraw/<int:child_id>/ {family_club.pk} {child.pk}",
        "misses {family_club.invitation}: clubs/<int:club_id>/ {family_club.pk}",
        "misses {family_club.name}: clubs/<int:club_id>/ {family_club.pk}",
    },
    "linked": {
        # They are in the family, and so know its children.
        "sees {linked.nickname}: household/",
        "sees {linked.nickname}: household/cups/<int:cup_id>/ {family_cup.pk}",
        "sees /cups/{family_cup.pk}/: t/<str:code>/cup/ {cup_table.code}",
        "sees Leave this family: household/place/<int:family_id>/ {family.pk}",
        "sees data-status: t/<str:code>/ {childs_table.code}",
        "sees Get a code: t/<str:code>/tv/ {family_game.code}",
        "sees Which one is you?: accounts/back/",
        "can household/cups/ {family.pk}",
        "can household/place/<int:family_id>/ {family.pk} end",
        f"can household/place/<int:family_id>/leave/ {{family.pk}} {PASSWORD}",
        "can household/place/<int:family_id>/leave/ {family.pk} a wrong one",
        "can people/<int:person_id>/block/ {child.pk}",
        "can people/<int:person_id>/challenge/ {child.pk}",
        "can t/<str:code>/join/ {childs_table.code}",
        "can t/<str:code>/tv/ {family_game.code}",
        # They are in already.
        "cannot card/<slug:token>/ {personal_card}",
        "cannot card/<slug:token>/ {personal_card} yes",
        "cannot household/join/<str:invitation>/ {family.invitation}",
        "misses Join the family: household/join/<str:invitation>/ {family.invitation}",
        # Nobody may be in their care.
        "cannot household/ Grandpa",
        "cannot household/ Nia otter",
        "cannot household/invite/",
        "misses Add a child: household/",
        # The world's guest has earned these.
        'misses data-sticker="circuits": prizes/new/',
        "misses face down, hiding: ladder/<int:number>/ 4",
        "cannot prizes/use/ circuits",
        "cannot prizes/use/ koala",
        'misses value="circuits": prizes/',
    },
    "withdrawn": set(),
}


@pytest.mark.parametrize("role", LIKE)
def test_every_route(world, role):
    like, found = LIKE[role], set()
    get = asking_once(world, lambda: world.client(role).get)
    post = asking_once(world, lambda: world.client(role).post)
    for rule in rules_for(like):
        path, label = world.path(rule), " ".join([rule.route, *rule.at])
        seen = get(f"{path}?{world.fill(rule.query)}", {})
        assert not seen.changes, label
        if rule.words and (sees := world.fill(rule.words) in seen.shown) != (like in rule.seen_by):
            found.add(f"{'sees' if sees else 'misses'} {rule.words}: {label}")
        if rule.model:
            changes = post(path, world.form(rule)).changes
            may = like in rule.done_by
            if (model_changed_by(like, rule) not in changes) if may else changes:
                answers = " ".join(rule.form.values())
                found.add(f"{'cannot' if may else 'can'} {label} {answers}".strip())
    assert found == DIFFERENCES[role], "\n".join(sorted(found ^ DIFFERENCES[role]))


def test_another_family_is_one_of_the_usual_roles():
    about_the_family = [rule for rule in family.RULES if "{linked" in f"{rule.at}{rule.words}"]
    assert len(about_the_family) > 8
    assert not any("neighbour" in rule.seen_by | rule.done_by for rule in about_the_family)
    assert set(map(id, about_the_family)) <= set(map(id, rules_for("neighbour")))
