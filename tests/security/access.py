"""Who may see and do what, at every route. A {name} stands for that part of the World."""

from tests.alerts.stand_ins import Device
from tests.security import alone, family, school
from tests.security.rule import NOBODY, action, club, page
from tests.security.school.roles import PUPIL
from tests.security.world import CHILDS_NAME, EMAIL, ROLES, SCHOOL_ROLES, TYPED_NAME
from tests.support.factories import PASSWORD

EVERYONE = frozenset(ROLES)
PARENT, CHILD, CHILDREN = {"parent"}, {"child"}, {"child", "childs_device"}
ANYONE = EVERYONE - CHILDREN  # who is grown up
GUARDIANS = {"parent", "neighbour"}
HOST, PLAYER, SUPERUSER = {"host"}, {"player"}, {"superuser"}
SEATED = MEMBERS = HOST | PLAYER
STAFF = {"moderator", "superuser"}
ACCOUNTS = SEATED | STAFF | {"outsider", "parent", "neighbour"}
KNOWN = ACCOUNTS | {"guest"}  # to the site, a banned user is a visitor


def table(tail):
    return f"t/<str:code>/{tail}"


def seat(tail):
    return table(f"seats/<int:seat>/{tail}")


def person(verb):
    return f"people/<int:person_id>/{verb}/"


WAITING, RUNNING, FINISHED = "{waiting.code}", "{running.code}", "{finished.code}"
AT_HOME, CHILDS_OWN = "{parents_table.code}", "{childs_table.code}"
CLUB, INVITATION = "{club.pk}", "clubs/join/<str:invitation>/"
RESET = "^accounts/reset/(?P<user_id>[0-9]{1,18})/(?P<token>[0-9a-z-]{1,64})/$"
NEW_PASSWORD = "a new long phrase"
OPTIONS = {
    **{"edition": "classic", "length": "short", "wild": "J"},
    **{"speed": "fast", "turn_seconds": "0", "max_seats": "6"},
}

SITE = [
    page("", EVERYONE | PUPIL, "Play now"),
    page("", SEATED, RUNNING),
    page("lobby/", ANYONE, "{quick.code}"),
    page("lobby/", SEATED, WAITING),
    page("join/", EVERYONE, f"/t/{WAITING}/", query=f"code={WAITING}"),
    page("rules/", EVERYONE | PUPIL, "Bicycle"),
    page("privacy/", EVERYONE | PUPIL, "What is stored about children"),
    page("teachers/", ANYONE, "Paste your class list"),
    page("manifest.webmanifest", EVERYONE | PUPIL, "start_url"),
    page("leaderboard/", ANYONE, "Most wins"),
    page("u/<str:name>/", ANYONE, "Playing since", "Hana"),
    page("u/<str:name>/", SEATED, FINISHED, "Hana"),
    # A visitor gets only a cookie.
    action("language/", KNOWN | CHILDREN | PUPIL, "User", language="es"),
    action("theme/", NOBODY, "", theme="dark"),  # only a cookie
    action("play/", EVERYONE | PUPIL, "Game"),
    action("friends/", EVERYONE | PUPIL, "Game"),
    action("learn/", EVERYONE | PUPIL, "Game"),
    action("public/", ANYONE, "Game"),
    action("quick/", ANYONE, "Game", edition="bicycle", length="hand", seats="2"),
]

WAITING_ROOM = [
    page(table(""), ANYONE, "data-status", "{quick.code}"),
    page(table(""), ANYONE, TYPED_NAME, WAITING),
    page(table(""), CHILDREN, "Your grown-up must say yes", WAITING),
    page(table(""), EVERYONE, "data-status", AT_HOME),
    page(table(""), PARENT | CHILDREN, "data-status", CHILDS_OWN),
    action(table("join/"), EVERYONE - PARENT, "Seat", AT_HOME),
    action(table("join/"), PARENT | {"childs_device"}, "Seat", CHILDS_OWN),
    action(table("ask/"), CHILDREN, "Approval", CHILDS_OWN),
    action(table("ask/"), CHILDREN, "Approval", WAITING),
    page(table("approve/"), GUARDIANS, TYPED_NAME, WAITING),
    action(table("approve/"), GUARDIANS, "Approval", WAITING),
    page(table(""), HOST, "Start game", WAITING),
    page(table("qr.svg"), ANYONE, "<svg xmlns", WAITING),
    action(table("join/"), ANYONE - SEATED, "Seat", WAITING, nickname="Sam"),
    action(table("join/"), ANYONE - SEATED, "Seat", "{quick.code}"),
    action(table("leave/"), SEATED, "Seat", WAITING),
    action(table("ready/"), SEATED, "Seat", "{unready.code}"),
    action(table("extras/"), SEATED, "Seat", WAITING, nickname="Sam"),
    action(table("fill/"), SEATED, "Seat", "{quick.code}"),
    action(table("setup/"), HOST, "Game", WAITING, **OPTIONS),
    action(table("start/"), HOST, "Game", WAITING, **OPTIONS | {"length": "hand"}),
    action(table("close/"), HOST, "Game", WAITING),
    action(table("bots/"), HOST, "Seat", WAITING, level="sharp"),
    action(seat(""), HOST, "Seat", WAITING, "{bots_seat.pk}", head_start="3", level="sharp"),
    action(seat("remove/"), HOST, "Seat", WAITING, "{bots_seat.pk}"),
    action(seat("remove/"), SEATED, "Seat", WAITING, "{extra_seat.pk}"),
    action(seat("name/"), PLAYER, "Seat", WAITING, "{extra_seat.pk}", nickname="Sam"),
    # Not even its host arranges a quick match, a running game, or a seat at another table.
    action(table("setup/"), NOBODY, "Game", "{quick.code}", **OPTIONS),
    action(table("setup/"), NOBODY, "Game", RUNNING, **OPTIONS),
    action(table("close/"), NOBODY, "Game", RUNNING),
    action(table("leave/"), NOBODY, "Seat", RUNNING),
    action(seat("remove/"), NOBODY, "Seat", RUNNING, "{players_seat.pk}"),
    action(seat("remove/"), NOBODY, "Seat", WAITING, "{players_seat.pk}"),
]

GAME = [
    page(table(""), ANYONE, 'data-status="playing"', RUNNING),
    page(table(""), PLAYER, 'name="move"', RUNNING, query="refresh"),
    page(table("state/"), ANYONE, "{running.seed_hash}", RUNNING),
    page(table("state/"), PLAYER, 'name="move"', RUNNING),
    page(table("resign/confirm/"), SEATED, 'name="confirmed"', RUNNING),
    page(seat("link/"), HOST, "/claim/", RUNNING, "{grandmas_seat.pk}"),
    page(seat("link/"), NOBODY, "/claim/", RUNNING, "{players_seat.pk}"),
    action(table("move/"), PLAYER, "Move", RUNNING, move="draw", version="0"),
    action(table("move/"), NOBODY, "Move", "{handed_over.code}", move="draw", version="1"),
    action(table("react/"), NOBODY, "", RUNNING, react="wave"),  # passed on, and never stored
    action(table("speed/"), HOST, "Game", RUNNING, speed="fast"),
    action(table("resign/"), SEATED, "Seat", RUNNING, confirmed="1"),
    action(table("resign/"), PLAYER, "Seat", RUNNING, confirmed="1", seat="{players_seat.pk}"),
    action(table("take-back/"), PLAYER, "Seat", "{handed_over.code}"),
    action(table("claim-win/"), HOST, "Result", "{timed_out.code}"),
    action(table("claim-win/"), NOBODY, "Result", "{handed_over.code}"),
    action(seat("style/"), PLAYER, "Seat", RUNNING, "{players_seat.pk}", style="quick"),
    action(seat("hand-over/"), SEATED, "Seat", RUNNING, "{grandmas_seat.pk}"),
    action(seat("hand-over/"), PLAYER, "Seat", RUNNING, "{players_seat.pk}"),
    action(table("claim/<str:token>/"), ANYONE - SEATED, "Seat", RUNNING, "{seat_link}"),
    action(table("claim/<str:token>/"), NOBODY, "Seat", RUNNING, "{seat_link}x"),
    action(table("rematch/"), SEATED, "Game", FINISHED),
    action(table("rematch/"), NOBODY, "Game", RUNNING),
    page(table("record.json"), ANYONE, '"seed"', FINISHED),
    page(table("record.json"), NOBODY, '"seed"', RUNNING),
    page(table("replay/"), ANYONE, "The cards are dealt", FINISHED, query="reveal=1"),
    page(table("replay/"), NOBODY, "The cards are dealt", RUNNING, query="reveal=1"),
    page(table("fair/"), ANYONE, "{running.seed_hash}", RUNNING),
]

STOP_ALERTS = "alerts/stop/<str:token>/"
SUBSCRIPTION = Device(None, "").form
ALERTS = [
    page("alerts/", KNOWN, "On this device"),
    page("alerts/", PARENT, CHILDS_NAME),
    action("alerts/push/", KNOWN, "Destination", **SUBSCRIPTION),
    action("alerts/push/off/", HOST, "Destination", everywhere="1"),
    action("alerts/mail/", NOBODY, "Destination", email="new@example.org"),  # no mail is set up
    action("alerts/mail/off/", PLAYER, "Destination"),
    action("alerts/children/", PARENT, "AlertSettings", **{"goes_to_{child.pk}": "guardian"}),
    action("alerts/no-thanks/", KNOWN, "AlertSettings"),
    action("alerts/confirm/<str:token>/", ANYONE, "Destination", "{confirm_link}"),
    action("alerts/confirm/<str:token>/", NOBODY, "Destination", "{stop_link}"),
    action(STOP_ALERTS, EVERYONE | PUPIL, "Destination", "{stop_link}"),
    action(STOP_ALERTS, NOBODY, "Destination", "{confirm_link}"),
    page(table(""), ANYONE - PLAYER, "A game is waiting", RUNNING, query="seat={players_seat.pk}"),
]

PREFERENCES = table("preferences/")
OWN_CHOICES = [
    page("service-worker.js", EVERYONE | PUPIL, "showNotification"),
    action(PREFERENCES, KNOWN, "User", RUNNING, sound="on"),
    action(PREFERENCES, KNOWN | CHILDREN, "User", AT_HOME, sound="on"),
    action(PREFERENCES, PARENT | {"childs_device"}, "User", AT_HOME, person="{childs_device.pk}"),
    action(PREFERENCES, PARENT | CHILD, "User", AT_HOME, person="{child.pk}"),
    action(PREFERENCES, PARENT, "User", AT_HOME, person="{parent.pk}"),
    action(PREFERENCES, KNOWN, "User", AT_HOME, speech="on", from_browser="on"),
]

ACCOUNT = [
    action("accounts/signup/", ANYONE - ACCOUNTS, "User", username="Nia", password=NEW_PASSWORD),
    action("accounts/login/", ANYONE, "Session", username="Stan", password=PASSWORD),
    action("accounts/login/", NOBODY, "Session", username="Ben", password=PASSWORD),
    action("accounts/logout/", ANYONE - {"visitor"}, "Session", leave="yes"),
    page("accounts/settings/", KNOWN, 'name="avatar"'),
    page("accounts/settings/", HOST, EMAIL),
    action("accounts/settings/avatar/", KNOWN, "User", avatar="otter"),
    action("accounts/settings/name/", ACCOUNTS, "User", username="Nia"),
    action("accounts/settings/name/accept/", {"outsider"}, "User"),
    action(
        *("accounts/settings/password/", ACCOUNTS, "User"),
        **{"current_password": PASSWORD, "password": NEW_PASSWORD},
    ),
    action(
        *("accounts/settings/email/", ACCOUNTS, "User"),
        **{"current_password": PASSWORD, "email": "new@example.org"},
    ),
    page("accounts/data.json", KNOWN, "trash-account/1"),
    page("accounts/data.json", HOST, EMAIL),
    action("accounts/delete/", KNOWN - STAFF, "User", current_password=PASSWORD),
    action("accounts/reset/", NOBODY, "", email=EMAIL),
    page("accounts/reset/sent/", ANYONE, "24 hours"),
    action(RESET, ANYONE, "User", "{stranger.pk}", "{reset_link}", password=NEW_PASSWORD),
    action(RESET, NOBODY, "User", "{host.pk}", "{reset_link}", password=NEW_PASSWORD),
    action("u/<str:name>/report/", ANYONE - HOST, "Report", "Hana", reason="rude"),
]

FRIENDS = [
    page("people/", HOST, "/people/{player.pk}/block/"),
    action("again/", SEATED | PUPIL, "Game"),
    action("again/", SEATED, "Game", game=FINISHED),
    action(person("challenge"), {"neighbour"}, "Game", "{neighbours_child.pk}"),
    action(person("challenge"), SEATED, "Game", "{grandma.pk}"),
    action(person("challenge"), PARENT | {"childs_device"}, "Game", "{child.pk}"),
    action(person("block"), HOST, "Block", "{player.pk}"),
    action(person("block"), SEATED, "Block", "{grandma.pk}"),
    action(person("block"), NOBODY, "Block", "{child.pk}"),
    action(person("unblock"), {"outsider"}, "Block", "{stranger.pk}"),
    action("accounts/settings/nickname/", {"guest"}, "User", nickname="Sam"),
    action(table("decline/"), SEATED, "Seat", "{unready.code}"),
    action(table("household/"), PARENT, "Seat", WAITING, person="{childs_device.pk}"),
    action(table("household/"), PARENT, "Seat", WAITING, person="{parent.pk}"),
    action(table("household/"), PARENT | CHILD, "Seat", AT_HOME, person="{childs_device.pk}"),
    action(table("household/"), NOBODY, "Seat", "{quick.code}", person="{child.pk}"),
]

KEEPING = [
    page("accounts/keep/", {"neighbour"}, "Kit Keepsake"),
    action("accounts/keep/", {"neighbour"}, "User", answer="keep"),
    action("accounts/keep/", {"neighbour"}, "User", answer="children"),
    action("accounts/keep/", {"neighbour"}, "KeepOffer", answer="no"),
]

CHOOSING = [
    action("who/", PARENT | CHILD, "Session", person="{childs_device.pk}"),
    action("who/", NOBODY, "Session", person="{parent.pk}"),
    action("who/", {"neighbour"}, "Session", person="{neighbours_child.pk}"),
    page("grown-ups/", CHILDREN | PUPIL, 'name="answer"'),
    action("grown-ups/", CHILDREN | PUPIL, "Session", question="{gate_question}", answer="36"),
    action("grown-ups/", NOBODY, "Session", question="{gate_question}", answer="35"),
]


def child(tail):
    return f"household/<int:child_id>/{tail}"


MIA, LEO, NOOR = "{child.pk}", "{childs_device.pk}", "{neighbours_child.pk}"
DEVICE = "device/<slug:token>/"
HOUSEHOLD = [
    page("household/", ANYONE, "Add a child"),
    page("household/", PARENT, "/household/{child.pk}/"),
    action("household/", ANYONE, "User", name="Nia", avatar="otter"),
    page(child(""), PARENT, "Delete this child", MIA),
    page(child(""), {"neighbour"}, "Noor", NOOR),
    action(child(""), PARENT, "User", MIA, name="Nia", avatar="otter"),
    action(child(""), {"neighbour"}, "User", NOOR, name="Nia", avatar="otter"),
    action(child(""), NOBODY, "User", "{parent.pk}", name="Nia", avatar="otter"),
    page(child("data.json"), PARENT, "trash-account/1", MIA),
    action(child("delete/"), PARENT, "User", MIA, current_password=PASSWORD),
    action(child("delete/"), NOBODY, "User", MIA, current_password=NEW_PASSWORD),
    action(child("account/"), PARENT, "User", LEO, username="Nia", password=NEW_PASSWORD),
    page(child("device/"), PARENT, "{device_code}", LEO),
    action(child("device/"), PARENT, "Device", MIA),
    action(child("device/remove/"), PARENT, "User", LEO),
    # The neighbour's browser holds the only way to a guest's child.
    action(DEVICE, ANYONE - {"neighbour"}, "Session", "{device_code}", leave="yes"),
    action(DEVICE, ANYONE - ACCOUNTS, "Session", "{device_code}"),
    action(DEVICE, NOBODY, "Session", "{device_code}x", leave="yes"),
    page("me/", CHILDREN | PUPIL | {"guest"}, "Play a game"),
]

FAMILY_CLUB = "{family_club.pk}"
CLUBS = [
    page("clubs/", MEMBERS, "{club.name}"),
    page("clubs/join/", ANYONE, "/clubs/join/{club.invitation}/", query="link={club.invitation}"),
    page(club(""), MEMBERS, "{club.name}", CLUB),
    page(club("tables/"), MEMBERS, "{club_table.code}", CLUB),
    action("clubs/new/", ACCOUNTS, "Club", name="Garden Club"),
    # A member has been banned, and may come back as someone else.
    action(INVITATION, ANYONE - MEMBERS, "JoinRequest", "{club.invitation}"),
    action(INVITATION, ANYONE, "Membership", "{open_club.invitation}"),
    action(club("play/"), MEMBERS, "Game", CLUB),
    action(club("leave/"), MEMBERS, "Membership", CLUB),
    action(club("rename/"), HOST, "Club", CLUB, name="Garden Club"),
    action(club("renew/"), HOST, "Club", CLUB),
    action(club("remove/<int:member_id>/"), HOST, "Membership", CLUB, "{grandma.pk}"),
    action(club("close/"), HOST, "Club", CLUB),
    action(club("hand-over/<int:member_id>/"), HOST, "Membership", CLUB, "{player.pk}"),
    page(club(""), PARENT | CHILD, "{family_club.name}", FAMILY_CLUB),
    page(club(""), PARENT, "{family_club.invitation}", FAMILY_CLUB),
    action(club("play/"), PARENT | CHILD, "Game", FAMILY_CLUB),
    action(club("leave/"), PARENT, "Membership", FAMILY_CLUB),
    action(club("hand-over/<int:member_id>/"), NOBODY, "Membership", FAMILY_CLUB, "{child.pk}"),
    action(club("bring/<int:child_id>/"), PARENT, "Membership", FAMILY_CLUB, "{childs_device.pk}"),
    action(
        club("bring/<int:child_id>/"), NOBODY, "Membership", FAMILY_CLUB, "{neighbours_child.pk}"
    ),
    action(club("bring/<int:child_id>/"), NOBODY, "Membership", CLUB, "{child.pk}"),
    action(club("withdraw/<int:child_id>/"), PARENT, "Membership", FAMILY_CLUB, "{child.pk}"),
]


def admin_pages(model, who, row, words):
    one, pk = f"admin/{model}/<path:object_id>/", f"{{{row}.pk}}"
    return [
        page(f"admin/{model}/", who, words),
        page(f"{one}change/", who, words, pk),
        page(f"{one}history/", who, "Change history", pk),
        page(one, who | STAFF, f"/{pk}/change/", pk),  # only a redirect
        action(f"admin/{model}/add/", NOBODY, "", username="Nia", code="ACDE3479"),
    ]


def operation(route, who, model, row, /, **form):
    kind, _, name = route.rpartition("/")
    route = f"admin/{kind}/<path:object_id>/{name}/"
    return action(route, who, model, f"{{{row}.pk}}", post="yes", **form)


ADMIN = [
    page("admin/", STAFF, "What is going on"),
    page("admin/^(?P<app_label>games|auth|accounts|admin)/$", STAFF, "/user/", "accounts"),
    page("admin/jsi18n/", STAFF, "gettext"),
    page("admin/password_change/done/", STAFF, "Your password was changed"),
    page("admin/(?P<url>.*)$", NOBODY, RUNNING, "r/1/{running.pk}/"),
    page(
        *("admin/autocomplete/", NOBODY, "Hana"),
        query="app_label=games&model_name=seat&field_name=game",
    ),
    action("admin/login/", ANYONE, "User", username="Milo", password=PASSWORD),
    action("admin/login/", NOBODY, "User", username="Stan", password=PASSWORD),
    action("admin/logout/", STAFF, "Session"),
    action(
        *("admin/password_change/", STAFF, "User"),
        **{"old_password": PASSWORD, "new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD},
    ),
    *admin_pages("accounts/user", STAFF, "stranger", "Stan"),
    *admin_pages("games/report", STAFF, "report", "Stan"),
    *admin_pages("games/game", SUPERUSER, "running", RUNNING),
    *admin_pages("games/result", SUPERUSER, "result", FINISHED),
    *admin_pages("games/club", SUPERUSER, "club", "{club.name}"),
    *admin_pages("auth/group", SUPERUSER, "group", "Referees"),
    *admin_pages("admin/logentry", SUPERUSER, "log_entry", "Looked at."),
    page("admin/accounts/user/<path:object_id>/change/", SUPERUSER, EMAIL, "{host.pk}"),
    action("admin/auth/group/add/", SUPERUSER, "Group", name="Coaches"),
    operation("auth/group/change", SUPERUSER, "Group", "group", name="Coaches"),
    operation("auth/group/delete", SUPERUSER, "Group", "group"),
    operation("accounts/user/change", SUPERUSER, "User", "stranger", is_staff="on"),
    operation("accounts/user/ban", STAFF, "User", "stranger"),
    operation("accounts/user/ban", SUPERUSER, "User", "other_moderator"),
    operation("accounts/user/unban", STAFF, "User", "banned"),
    operation("accounts/user/rename", STAFF, "User", "stranger", name="Nia"),
    operation("accounts/user/reset-link", SUPERUSER, "LogEntry", "stranger"),
    operation("accounts/user/reset-link", SUPERUSER, "LogEntry", "superuser"),
    operation("accounts/user/remove-pin", SUPERUSER, "User", "player"),
    operation("accounts/user/make-moderator", SUPERUSER, "User", "stranger"),
    operation("accounts/user/dismiss-moderator", SUPERUSER, "User", "other_moderator"),
    operation("accounts/user/delete", SUPERUSER, "User", "stranger"),
    operation("games/report/settle", STAFF, "Report", "report"),
    operation("games/report/rename", STAFF, "User", "report", name="Nia"),
    operation("games/report/ban", STAFF, "User", "report"),
    operation("games/report/delete", NOBODY, "Report", "report"),
    operation("games/game/abort", SUPERUSER, "Game", "running"),
    operation("games/game/hand-to-bot", SUPERUSER, "Seat", "running", seat="{players_seat.pk}"),
    operation("games/game/check", SUPERUSER, "LogEntry", "running"),
    operation("games/game/void", SUPERUSER, "Result", "finished"),
    operation("games/game/delete", SUPERUSER, "Game", "finished"),
    operation("games/club/delete", SUPERUSER, "Club", "club"),
    operation("games/result/delete", NOBODY, "Result", "result"),
    operation("admin/logentry/delete", NOBODY, "LogEntry", "log_entry"),
]

BACKUP, SET_UP = "admin/site/backups/<str:name>", "set-up/<slug:token>/"
OWNER = [
    page("admin/site/", SUPERUSER, "Is it well?"),
    page("", SUPERUSER, 'href="/admin/site/"'),
    action("admin/site/", SUPERUSER, "SiteSettings", name="Garden Cards"),
    page("admin/site/back-up/", SUPERUSER, "Play goes on meanwhile"),
    page("admin/site/second-folder/", SUPERUSER, "Its whole path"),
    # These work on files, which a world does not have: tests/owner/ presses their buttons.
    *(
        page(f"{BACKUP}/{what}/", SUPERUSER, "/admin/site/#backups", "none.sqlite3")
        for what in ("download", "restore", "delete")
    ),
    page("set-up/done/", SUPERUSER, "What to do first"),
    # This world has an admin.
    action(SET_UP, NOBODY, "User", "{set_up_token}", username="Nia", password=NEW_PASSWORD),
    page(f"{SET_UP}backup/", NOBODY, 'name="backup"', "{set_up_token}"),
]

RULES = [
    *SITE,
    *WAITING_ROOM,
    *GAME,
    *ALERTS,
    *OWN_CHOICES,
    *ACCOUNT,
    *FRIENDS,
    *CHOOSING,
    *HOUSEHOLD,
    *CLUBS,
    *KEEPING,
    *family.RULES,
    *alone.RULES,
    *school.RULES,
    *ADMIN,
    *OWNER,
]

# To a class, every other role is as one of these.
SCHOOLS_STRANGERS = {"visitor", "outsider", "parent", "child", "banned", "superuser"}


def roles_for(rule):
    """Who tries this rule. Outside the school, a leader is like any other account."""
    if rule not in school.RULES:
        return EVERYONE | PUPIL
    roles = SCHOOLS_STRANGERS | set(SCHOOL_ROLES)
    allowed = rule.seen_by | rule.done_by
    return roles if roles & allowed else roles | allowed


def rules_for(role):
    return [rule for rule in RULES if role in roles_for(rule)]
