"""Clubs for tests, and what their pages show."""

from games.clubs.services import membership
from tests.support.factories import client_of, member


def club_of(owner, *others):
    """Children among `others` follow their guardians."""
    club = membership.create_club(owner, "The Oaks")
    for other in others:
        if other.is_child:
            membership.bring_child(club.pk, other.guardian, other.pk)
        else:
            member(club, other)
    return club


def link(club):
    return f"/clubs/join/{club.invitation}/"


def page_of(club, reader):
    response = client_of(reader).get(club.own_page, {"scores": ""})
    assert response.status_code == 200
    return response


def scores(club, reader):
    """Wins and games, by the name that the page shows."""
    lines = page_of(club, reader).context["standings"]
    return {line.user.shown_name: (line.score, line.games) for line in lines}
