"""Each limit refuses in plain words, stores nothing, spares everyone else, and ends."""

import re
from functools import partial
from pathlib import Path

import pytest
from django.conf import settings as site
from django.test import Client
from django.urls import reverse

from games.accounts import throttle
from games.classes.class_list.sheet import MOST_CHARACTERS
from games.clubs.services import membership
from games.live import admission
from games.people.services.children import MOST_CHILDREN
from games.site.views.bounds import LONGEST_FIELD
from games.tools import limits
from games.tools.errors import TooMany
from tests.security.world import stored_rows
from tests.support import factories as f
from trash_site.config.stores import PAGES_AT_ONCE
from trash_site.server import pages, protocols

HERE, ELSEWHERE = "192.0.2.1", "192.0.2.2"
RATES = [
    limit
    for module in (limits, throttle)
    for limit in vars(module).values()
    if isinstance(limit, limits.Limit)
]


class Clock:
    """In place of the module `time`, so that no period ends in the middle of a test."""

    now = 1e9

    def time(self):
        return self.now

    monotonic = time


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(limits, "time", clock)
    monkeypatch.setattr(admission, "time", clock)
    return clock


def use_up(limit, who):
    """All but one."""
    for _ in range(limit.most - 1):
        limit.spend(who)


def hold(limit, clock, by_the_spender, by_another):
    """Each makes one request that counts, and returns the reply."""
    assert str(limit.message) not in by_the_spender().text
    before = stored_rows()
    assert str(limit.message) in by_the_spender().text
    assert stored_rows() == before
    assert str(limit.message) not in by_another().text
    clock.now += limit.seconds
    assert str(limit.message) not in by_the_spender().text


@pytest.mark.parametrize(
    ("limit", "method", "path", "form"),
    [
        (limits.GUESTS, "post", "/play/", {}),
        (limits.SIGN_UPS, "post", "/accounts/signup/", {"password": "a new long phrase"}),
        (limits.WRONG_CODES, "get", "/join/", {"code": "ACDE3479"}),
        (limits.RESET_MAILS, "post", "/accounts/reset/", {"email": "nobody@example.org"}),
        (limits.REPORTS, "post", "/u/Stan/report/", {"reason": "rude"}),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_a_limit_on_an_address(db, settings, clock, limit, method, path, form):
    settings.TRASH_MAIL_CONFIGURED = True
    f.account("Stan")
    names = ({"username": name} for name in ("Ann", "Bea", "Cy", "Di"))

    def ask_from(address):
        # A new browser each time.
        return lambda: getattr(Client(REMOTE_ADDR=address), method)(path, form | next(names))

    use_up(limit, HERE)
    hold(limit, clock, ask_from(HERE), ask_from(ELSEWHERE))


@pytest.mark.parametrize(
    ("limit", "path", "form"),
    [
        (limits.TABLES, "/friends/", {}),
        (limits.TABLES, "/play/", {}),
        (limits.TABLE_ACTIONS, "/t/CODE/ready/", {}),
        (limits.REACTIONS, "/t/CODE/react/", {"react": "wave"}),
        (limits.REPORTS, "/u/Stan/report/", {"reason": "rude"}),
        (limits.CLUBS, "/clubs/new/", {"name": "Kitchen Club"}),
        (throttle.ACCOUNT_CHANGES, "/accounts/settings/avatar/", {"avatar": "fox"}),
        (throttle.WRONG_PASSWORDS, "/accounts/settings/email/", {"current_password": "wrong"}),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_a_limit_on_a_person(db, clock, limit, path, form):
    stan, ann, bob = f.account("Stan"), f.account(), f.account()
    path = path.replace("CODE", f.waiting(stan, ann, bob).code)

    def ask_as(user):
        client = f.client_of(user)
        return lambda: client.post(path, form, follow=True)

    use_up(limit, ann.pk)
    hold(limit, clock, ask_as(ann), ask_as(bob))


@pytest.mark.parametrize(
    ("limit", "paths"),
    [
        (limits.REPLAY_STEPS, ["/t/{code}/replay/"]),
        (limits.RECORDS, ["/t/{code}/record.json", "/t/{code}/fair/"]),
        (limits.DOWNLOADS, ["/accounts/data.json", "{pupils_data}"]),
        (limits.SHEETS, ["/clubs/{club}/report/", "/clubs/{club}/report.csv", "{cards}"]),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_a_limit_on_a_costly_page(db, clock, settings, limit, paths):
    settings.TRASH_LIMIT_SCALE = 1 / limit.most
    club = f.club(teacher := f.account())
    parts = {
        "code": f.finished(teacher, "easy").code,
        "club": club.pk,
        "pupils_data": reverse("pupil-data", args=[club.pk, f.pupil(club).pk]),
        "cards": reverse("club-cards", args=[club.pk]),
    }
    spender, another = f.client_of(teacher), f.client_of(f.helper(club))
    for path in (path.format(**parts) for path in paths):
        clock.now += limit.seconds
        hold(limit, clock, partial(spender.get, path), partial(another.get, path))


def test_visitors_share_their_addresss_replays_and_a_player_there_has_their_own(
    db, clock, settings
):
    settings.TRASH_LIMIT_SCALE = 1 / limits.REPLAY_STEPS.most
    replay = f"/t/{f.finished(ann := f.guest(), 'easy').code}/replay/"
    browsers = [Client(REMOTE_ADDR=address) for address in (HERE, HERE, ELSEWHERE)]
    browsers.append(f.client_of(ann, REMOTE_ADDR=HERE))
    assert [browser.get(replay).status_code for browser in browsers] == [200, 429, 200, 200]


def test_challenges_are_limited(db, clock):
    ann, bob = f.account(), f.account()

    def ask_as(user):
        client = f.client_of(user)
        asked = iter([f.child(user, name, name) for name in ("fox", "owl", "cat")])
        return lambda: client.post(f"/people/{next(asked).pk}/challenge/", follow=True)

    by_ann, by_bob = ask_as(ann), ask_as(bob)
    use_up(limits.CHALLENGES, ann.pk)
    hold(limits.CHALLENGES, clock, by_ann, by_bob)


@pytest.mark.parametrize(
    ("limit", "tail", "form"),
    [
        (limits.ROUNDS, "round/start/", {}),
        (limits.ROUNDS, "cups/new/", {"length": "3"}),
        (limits.PUPILS, "players/add/", {"name": "Zed", "add": "0"}),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_a_limit_on_a_leader_counts_in_all_their_clubs(db, clock, limit, tail, form):
    ann, bob = f.account(), f.account()

    def ask_as(leader):
        client, clubs = f.client_of(leader), [f.club(leader, f"Class {n}") for n in range(3)]
        for club in clubs:
            f.pupil(club, is_here=True)
        return lambda: client.post(f"/clubs/{clubs.pop().pk}/{tail}", form, follow=True)

    by_ann, by_bob = ask_as(ann), ask_as(bob)
    use_up(limit, ann.pk)
    hold(limit, clock, by_ann, by_bob)


def test_a_list_that_would_pass_the_limit_adds_nobody(db, clock):
    club = f.club(teacher := f.account())
    use_up(limits.PUPILS, teacher.pk)
    form = {"name": ["Ada", "Bo"], "add": ["0", "1"]}
    reply = f.client_of(teacher).post(f"/clubs/{club.pk}/players/add/", form)
    assert (reply.status_code, club.memberships.count()) == (429, 1)
    assert 'value="Bo"' in reply.text


def test_one_mailbox_cannot_be_pestered_from_many_addresses(db, client, settings, clock):
    settings.TRASH_MAIL_CONFIGURED = True
    limit = throttle.MAILS_TO_ONE_ADDRESS

    def ask(email, address=HERE):
        return client.post("/accounts/reset/", {"email": email}, REMOTE_ADDR=address)

    for number in range(limit.most - 1):
        ask("ANN@example.org", f"198.51.100.{number}")
    hold(limit, clock, lambda: ask("ann@example.org"), lambda: ask("bob@example.org"))


def test_someone_who_is_refused_more_tables_still_plays_at_the_ones_they_have(db, clock):
    ann = f.account()
    game = f.playing(ann, "easy")
    use_up(limits.TABLES, ann.pk)
    use_up(limits.TABLE_ACTIONS, ann.pk)
    limits.TABLE_ACTIONS.spend(ann.pk)
    client = f.client_of(ann)
    assert client.post("/play/").status_code == 429
    client.post(f"/t/{game.code}/move/", {"move": "draw", "version": 0})
    assert game.moves.count() == 1


def test_an_ipv6_home_is_one_address():
    assert limits.network("2001:db8::1") == limits.network("2001:db8::ffff:2")
    assert limits.network("2001:db8::1") != limits.network("2001:db8:0:1::1")
    assert limits.network(f"::ffff:{HERE}") == HERE


def test_a_full_process_takes_another_socket_when_one_closes(monkeypatch):
    monkeypatch.setattr(limits, "SOCKETS", 1)
    admission.count_in(HERE)
    with pytest.raises(TooMany, match="very busy"):
        admission.count_in(ELSEWHERE)
    admission.count_out(HERE)
    admission.count_in(ELSEWHERE)
    admission.count_out(ELSEWHERE)


def test_a_socket_has_a_burst_of_messages_and_then_a_steady_rate(clock):
    allowance = admission.Allowance()
    assert all(allowance.spend() for _ in range(limits.MESSAGE_BURST))
    clock.now += 1
    assert all(allowance.spend() for _ in range(limits.MESSAGES_PER_SECOND))
    assert not allowance.spend()


def test_the_docs_give_every_limit_as_the_code_has_it():
    periods = {10: "in 10 s", 60: "a minute", 600: "in 10 minutes", 3600: "an hour", 86400: "a day"}
    rates = {limit.name: f"{limit.most} {periods[limit.seconds]}" for limit in RATES}
    cool_off = site.AXES_COOLOFF_TIME.seconds // 60
    in_code = {
        "new guests": rates.pop("guests"),
        "sign-ups": rates.pop("sign-ups"),
        "wrong table codes and club links": rates.pop("wrong-codes"),
        "wrong codes and links in one browser": rates.pop("own-wrong-codes"),
        "strangers' wrong table codes": rates.pop("strangers-wrong-codes"),
        "reset requests": rates.pop("reset-mails"),
        "reset requests for one email address": rates.pop("mails"),
        "failed logins": f"{site.AXES_FAILURE_LIMIT}, then {cool_off} minutes' wait",
        "wrong current passwords": rates.pop("wrong-passwords"),
        "wrong PINs": rates.pop("wrong-pins"),
        "asking a family for one's link": rates.pop("link-asks"),
        "wrong codes for a television": rates.pop("wrong-screen-codes"),
        "wrong codes for all televisions": rates.pop("all-wrong-screen-codes"),
        "changes of settings": rates.pop("account-changes"),
        "new tables": rates.pop("tables"),
        "challenges": rates.pop("challenges"),
        "a table's forms, other than moves": rates.pop("table-actions"),
        "confirmation mails from one network": rates.pop("confirmations"),
        "confirmation mails for one person": rates.pop("own-confirmations"),
        "confirmation mails to one inbox": rates.pop("confirmations-to"),
        "push subscriptions": rates.pop("subscriptions"),
        "reactions": rates.pop("reactions"),
        "reports": rates.pop("reports"),
        "new clubs": rates.pop("clubs"),
        "requests to join a club": rates.pop("join-requests"),
        "rounds and cups dealt": rates.pop("rounds"),
        "new pupils": rates.pop("pupils"),
        "guests kept": rates.pop("keeps"),
        "steps through replays": rates.pop("replay-steps"),
        "records and fairness checks": rates.pop("records"),
        "downloads of one's own or a child's data": rates.pop("downloads"),
        "asks for new stickers": rates.pop("sticker-checks"),
        "counting reports, their downloads, and sheets of cards": rates.pop("sheets"),
        "children": f"{MOST_CHILDREN}",
        "clubs to belong to": f"{membership.MOST_CLUBS_EACH}",
        "members": f"{membership.MOST_MEMBERS}",
        "people waiting to join": f"{membership.MOST_WAITING}",
        "sockets from one address": f"{limits.SOCKETS_PER_ADDRESS}",
        "sockets in all": f"{limits.SOCKETS:,}",
        "messages, other than accepted moves": (
            f"{limits.MESSAGE_BURST} at once, then {limits.MESSAGES_PER_SECOND} a second"
        ),
        "a message's size": f"{limits.MESSAGE_BYTES // 1024} KB",
        "messages not yet handled": f"{protocols.QUEUED_MESSAGES}",
        "pings and fragments": f"{protocols.EXTRA_FRAMES} in 2 s",
        "output not yet read": f"{protocols.UNREAD_BYTES // 1024} KB",
        "a field's length": (
            f"{LONGEST_FIELD:,} characters, or {MOST_CHARACTERS:,} for a class list"
        ),
        "a request's address": f"{protocols.ADDRESS_BYTES // 1024} KB",
        "a request's headers, without other sites' bulky cookies": (
            f"{protocols.HEAD_BYTES // 1024} KB"
        ),
        "a request's body": f"{site.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024} KB",
        "a backup that a new site starts from": f"{site.TRASH_LARGEST_UPLOAD // 10**6} MB",
        "backups being made, sent or restored at once": f"{pages.BACKUPS_AT_ONCE}",
        "time to send a request": f"{protocols.REQUEST_SECONDS} s",
        "pages being made at once": "{sqlite} on SQLite, {postgresql} on PostgreSQL".format(
            **PAGES_AT_ONCE
        ),
        "slow pages being made at once": f"{pages.SLOW_PAGES_AT_ONCE}",
        "forms that send mail, at once": f"{pages.MAILS_AT_ONCE}",
        "passwords being checked at once": (
            f"{pages.MOST_PASSWORDS_AT_ONCE} at most, leaving one core free"
        ),
        "a page's wait for its turn": (
            f"{pages.QUEUE_SECONDS} s, or {pages.PASSWORD_QUEUE_SECONDS} s with a password"
        ),
    }
    assert not rates, "a new limit needs a row here and in the docs"
    text = (Path(__file__).parents[2] / "docs/running/security.md").read_text("utf-8")
    rows = re.findall(r"^\| (.+?)(?: †)? \| (\d.*?) \|", text.partition("## Limits")[2], re.M)
    assert dict(rows) == in_code
