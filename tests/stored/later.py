"""The part of a fixture that the first release did not have: make.py calls it."""

from datetime import timedelta

from django.apps import apps
from django.conf import settings
from django.core import mail
from django.test import Client, override_settings
from django.urls import reverse
from django.utils import timezone

from games.accounts.models import User
from games.alerts.services import destinations, messages, outbox
from games.card_sets.services import make_set
from games.classes.services import logins, roster, stations, year_end
from games.clubs.services import membership, presence
from games.models import OPEN, Delivery, Destination, Presence, Seat, Submission
from games.people.queries.login_cards import login_card_token
from games.people.services import devices, household, moderation, pin
from games.prizes import services as prize_services
from games.rounds.services import leading
from games.site.services import change_settings, store_outcomes
from games.tables.queries.records import record_of
from games.tables.services import challenges, consent
from games.tables.services.moves import submit_tap
from games.television import services as television
from games.tools import outcomes, site_settings
from tests.alerts.support import leave, subscribed
from tests.counting.scenes import fits
from tests.people.helpers import offer_guest
from tests.puzzles import support as puzzles
from tests.support import factories as f
from tests.trail import support as trail

# Their rows last for seconds.
FLEETING = {Presence, Submission}


def fill():
    """`pages` are [session, address, words]. A visitor's session is empty."""
    pages, downloads = [], {}

    def shows(client, address, *words):
        reply = client.get(address, follow=True)
        assert [each for each in words if each not in reply.text] == [], address
        cookie = client.cookies.get(settings.SESSION_COOKIE_NAME)
        pages.append([cookie.value if cookie else "", address, words])

    petra = f.account("Petra")
    parent = f.client_of(petra)
    a_household(petra, parent, shows)
    a_class(petra, parent, shows)
    facts = a_cup_over_days(shows)
    moderated(petra, shows)
    a_family(shows)
    a_station_and_a_handover(shows)
    an_owner(shows)

    # A test's server must have no reason to call a real push service.
    assert not Seat.objects.filter(user=petra, game__status__in=OPEN).exists()
    subscribed(None, petra)
    stop = messages.token(messages.STOP, Destination.objects.get(user=petra))
    shows(Client(), reverse("alerts-stop", args=[stop]), "<form")

    for name in ("Petra", "Gran"):
        client = f.client_of(User.objects.get(username=name))
        download = client.get("/accounts/data.json").json()
        for part in (download, *download["children"]):
            del part["exported_at"]
        downloads[client.session.session_key] = download
    ours = {*apps.all_models["games"].values(), *apps.all_models["accounts"].values()}
    empty = [model for model in ours - FLEETING if not model.objects.exists()]
    assert not [model for model in empty if not model._meta.auto_created], empty
    return facts | {"pages": pages, "downloads": downloads}


def a_household(petra, parent, shows):
    mia, leo = (
        f.child(petra, "Mia Rose", style="blank", card_set="dots"),
        f.child(petra, "Leo", "lion", head_start=5),
    )
    counting = f.playing_until(fits(7), mia, "easy")
    submit_tap(counting.code, f.login(mia), "3", str(counting.version))
    trail.played(leo, 10)
    trail.tap(f.client_of(leo), 4, "hint")
    prize_services.mark_shown(leo, ["waves"])
    prize_services.use(leo, "waves")
    puzzles.solve(f.client_of(leo))
    tablet = Client()
    tablet.post(reverse("use-device-code", args=[devices.make_code(leo)]))
    shows(tablet, "/prizes/", "Waves", "Jigsaw")
    shows(tablet, "/me/", "Leo")
    shows(f.client_of(f.chosen(mia)), counting.get_absolute_url(), 'value="place 7"', 'name="tap"')
    shows(parent, "/household/report.csv?period=all", "Mia Rose", "Dots")

    asked_about = f.waiting(f.account("Noah"))
    consent.ask_grown_up(asked_about.code, leo)
    shows(parent, "/", "Leo", "Noah")

    offer_guest(f.child(f.guest(), "Kit").guardian, petra, parent.session.session_key)
    shows(parent, "/accounts/keep/", "Kit")


def a_class(petra, teacher, shows):
    club = f.club(petra, "Class 1B")
    ada, *_ = pupils = roster.add_pupils(club.pk, petra, ["Ada", "Bo", "Çelik"])
    f.helper(club, "Hugo")
    membership.join_club(club, f.account("Wanda"))
    shows(teacher, f"{club.get_absolute_url()}requests/", "Wanda")
    for pupil in pupils:
        presence.arrive(club.pk, pupil)
    won = leading.start_cup(club.pk, petra, 1)
    f.play(won.rounds.get().tables.get())
    leading.end_cup(club.pk, petra, won.pk)
    paused = leading.start_round(club.pk, petra).tables.get()
    leading.pause_round(club.pk, petra, True)
    logins.open_door(club.pk, petra)
    card, tablet = reverse("card", args=[login_card_token(ada.memberships.get())]), Client()
    tablet.post(card)
    shows(Client(), card, "Ada")
    shows(tablet, paused.get_absolute_url(), "Çelik", "Eyes on me")
    shows(teacher, reverse("cup", args=[club.pk, won.pk]), "Ada", "Bo", "Çelik")
    shows(teacher, reverse("club-board", args=[club.pk]), "Every table is paused")


def a_cup_over_days(shows):
    gran, uncle, cousin = f.account("Gran"), f.account("Uncle"), f.account("Cousin")
    club = f.club(gran, "Sunday Cards")
    for member in (uncle, cousin):
        membership.join_club(club, member)
    f.finished(gran, cousin)
    membership.remove_member(club.pk, gran, cousin.pk)
    household.block(gran, cousin.pk)
    cup = leading.start_cup(club.pk, gran, 2, [gran.pk, uncle.pk])
    table = cup.rounds.get().tables.get()
    grans = table.seats.get(user=gran).index
    table = f.play(table, lambda view: view.turns > 1 and view.turn == grans)
    asked = challenges.challenge(gran, uncle.pk)

    with override_settings(TRASH_MAIL_CONFIGURED=True):
        address = destinations.ask_to_confirm(gran, "gran@example.org", "https://testserver", "")
        assert mail.outbox
        destinations.confirm_address(address)
        leave(table, gran)
        outbox.fill(timezone.now() + timedelta(minutes=1))
    assert Delivery.objects.update(due_at=timezone.now()) == 1
    Presence.objects.all().delete()
    shows(f.client_of(uncle), "/", asked.code, "Gran")
    shows(Client(), reverse("club-invitation", args=[club.invitation]), club.name)
    sessions = [f.client_of(user).session.session_key for user in (gran, uncle)]
    cup = {"id": cup.pk, "code": table.code, "record": record_of(table), "sessions": sessions}
    return {"cup": cup, "alert": {"to": address.address, "about": table.code}}


def moderated(petra, shows):
    rude = f.account("Rude Name")
    moderation.report_name(rude, "rude", petra, "192.0.2.1")
    moderation.rename(rude, "Polite Name")
    shows(f.client_of(rude), "/", "An admin has changed your name")


def a_family(shows):
    dad = f.account("Dad")
    f.child(dad, "Noor")
    mum, nana = f.second_parent(dad, f.account("Mum")), f.relative(dad, "Nana Fridge")
    pin.set_pin(dad, "1357")
    make_set(
        dad, None, "Attic words", "\n".join(f"{word}, {n}" for n, word in enumerate("abcdefghij"))
    )
    phone = Client()
    phone.post(f.link_of(nana))
    shows(Client(), f.link_of(nana), "Nana Fridge")
    shows(phone, "/", "Noor")
    shows(f.client_of(mum), "/household/", "Noor", "Nana Fridge")
    shows(f.client_of(mum), "/card-sets/", "Attic words")
    television.offer(f.playing(dad, mum), dad, f.client_of(dad).session.session_key)


def a_station_and_a_handover(shows):
    """Both lapse, so a later test can ask only for their class."""
    club = f.club(tess := f.account("Tess"), "Class Owl")
    stu, _lou = roster.add_pupils(club.pk, tess, ["Stu", "Lou"])
    stations.claim(stations.open_station(club.pk, tess, 2, 7).code)
    year_end.offer(club.pk, tess, {str(stu.pk)})
    shows(f.client_of(tess), f"{club.get_absolute_url()}players/", "Stu", "Lou")


def an_owner(shows):
    owner = f.client_of(f.account("Olga", is_staff=True, is_superuser=True))
    change_settings(
        set_up_at=timezone.now(),
        name="Kitchen Cards",
        audience="school",
        origin="http://testserver",
        is_closed_by_variable=False,
        time_zone="Europe/Prague",
        mail_host="smtp.example.org",
        mail_port=587,
        mail_user="olga",
        mail_password=site_settings.sealed("an app password"),
        mail_sender="olga@example.org",
    )
    outcomes.failed(f"{outcomes.PUSH} push.apple.com", "it answered 403")
    store_outcomes(timezone.now())
    shows(owner, "/admin/site/", "Kitchen Cards", 'Prague" selected', "it answered 403")
