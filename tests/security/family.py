"""The parent's family, and the ways back in. The neighbour is another family."""

from games.accounts.models import User
from games.family.queries.members import family_of
from games.family.services import cards, members
from games.models import Destination
from games.people.services import devices, pin
from games.rounds.services import family_cups
from games.television import services as television
from tests.security.rule import NOBODY, action, page
from tests.support import factories as f

PARENT, CHILDREN, GUEST = {"parent"}, {"child", "childs_device"}, {"guest"}
NEIGHBOUR = {"neighbour"}
ACCOUNTS = PARENT | {"neighbour", "outsider", "player", "host", "moderator", "superuser"}
UNASKED = {"visitor", "guest", "banned"}
ANYONE = ACCOUNTS | UNASKED  # who is grown up
EVERYONE = ANYONE | CHILDREN | {"pupil"}
# The neighbour's browser holds the only way to a guest's child.
MAY_SWITCH = ANYONE - NEIGHBOUR
RELATIVE, PLACE = "household/grown-ups/<int:person_id>/", "household/place/<int:family_id>/"
JOIN, REQUEST = "household/join/<str:invitation>/", "household/requests/<int:request_id>/"
CARD, CUP = "card/<slug:token>/", "household/cups/<int:cup_id>/"
TWINS = "keep={linked.pk}&other={linked_twin.pk}"
RUNNING = "{running.code}"

RULES = [
    page("household/", PARENT, "{linked.nickname}", query="family={family.pk}"),
    page("household/", NEIGHBOUR, "{family_asker.username}"),
    action("household/", ANYONE, "Membership", nickname="Grandpa"),
    page(RELATIVE, PARENT, "{personal_card}", "{linked.pk}"),
    page(RELATIVE, NOBODY, "/card/", "{second_parent.pk}"),
    action(RELATIVE, PARENT, "Membership", "{linked.pk}", action="renew"),
    action(RELATIVE, PARENT, "Membership", "{linked.pk}", action="withdraw"),
    action(RELATIVE, PARENT, "Membership", "{linked.pk}", action="remove"),
    action(RELATIVE, PARENT, "User", "{second_parent.pk}", action="remove"),
    action(RELATIVE, NOBODY, "Membership", "{second_parent.pk}", action="renew"),
    action(RELATIVE, NOBODY, "Membership", "{child.pk}", action="remove"),
    page(PLACE, PARENT, "Leave this family", "{family.pk}"),
    action(f"{PLACE}leave/", PARENT, "Membership", "{family.pk}", current_password=f.PASSWORD),
    action(f"{PLACE}leave/", NOBODY, "Membership", "{family.pk}", current_password="a wrong one"),
    action(PLACE, NOBODY, "Membership", "{family.pk}", action="allow"),
    action(PLACE, NOBODY, "Membership", "{family.pk}", action="end"),
    action("household/keys/", NEIGHBOUR, "User", action="renew"),
    page("household/invite/", PARENT, "{family.invitation}"),
    action("household/invite/", ANYONE, "Club", renew=""),
    page(JOIN, ANYONE - PARENT - {"outsider"}, "Join the family", "{family.invitation}"),
    page(JOIN, NOBODY, "Join the family", "{club.invitation}"),
    action(JOIN, ANYONE - PARENT, "JoinRequest", "{family.invitation}"),
    action("household/asked/<int:family_id>/", {"outsider"}, "JoinRequest", "{family.pk}"),
    page(REQUEST, NEIGHBOUR, "even delete them", "{parent_request.pk}"),
    action(REQUEST, PARENT, "Membership", "{family_request.pk}"),
    action(REQUEST, PARENT, "JoinRequest", "{family_request.pk}", no=""),
    action(REQUEST, NEIGHBOUR, "User", "{parent_request.pk}", current_password=f.PASSWORD),
    action(REQUEST, NOBODY, "User", "{parent_request.pk}", current_password="a wrong one"),
    page("household/same-person/", PARENT, "{linked.nickname}"),
    page("household/same-person/", PARENT, "Are these one person?", query=TWINS),
    action("household/same-person/", NOBODY, "User", current_password=f.PASSWORD),
    action(CARD, UNASKED, "Device", "{personal_card}"),
    action(CARD, MAY_SWITCH, "Device", "{personal_card}", leave="yes"),
    action(CARD, NOBODY, "Device", "{withdrawn_card}", leave="yes"),
    page(CARD, NOBODY, "{linked.nickname}", "{personal_card}"),  # it only leads on
    # A family is no club.
    page("clubs/<int:club_id>/", NOBODY, "{linked.nickname}", "{family.pk}"),
    action("clubs/<int:club_id>/close/", NOBODY, "Club", "{family.pk}"),
    action("clubs/join/<str:invitation>/", NOBODY, "JoinRequest", "{family.invitation}"),
    # Its cup.
    action("household/cups/", PARENT | NEIGHBOUR, "Cup"),
    action("household/cups/", PARENT, "Cup", family="{family.pk}"),
    page(CUP, PARENT | CHILDREN, "{linked.nickname}", "{family_cup.pk}"),
    page("t/<str:code>/cup/", PARENT | CHILDREN, "/cups/{family_cup.pk}/", "{cup_table.code}"),
    page(CUP, NOBODY, "Family cup", "{strangers_cup.pk}"),
    action(f"{CUP}end/", NOBODY, "Cup", "{strangers_cup.pk}"),
    # The gate's PIN.
    page("household/pin/", PARENT | {"neighbour", "player"}, "New PIN"),
    action("household/pin/", PARENT | NEIGHBOUR, "User", new_pin="2468"),
    action("grown-ups/forgotten/", {"player"}, "User", current_password=f.PASSWORD),
    action("grown-ups/forgotten/mail/", NOBODY, ""),
    # Ways back.
    page("accounts/back/", ANYONE, "Paste your link"),
    page("accounts/back/", ANYONE, "Which one is you?", query=f"table={RUNNING}"),
    page("accounts/back/", PARENT, "Which one is you?", query="table={family_game.code}"),
    action("accounts/back/mail/", NOBODY, "Device", email="g@example.org"),  # no mail is set up
    page("accounts/devices/", GUEST, "home screen"),
    action("accounts/devices/", GUEST, "Device"),
    action("device/<slug:token>/", MAY_SWITCH, "Session", "{guests_code}", leave="yes"),
    # A big screen.
    page("t/<str:code>/tv/", ANYONE, "Get a code", RUNNING),
    page("t/<str:code>/tv/", PARENT, "Get a code", "{family_game.code}"),
    action("t/<str:code>/tv/", ANYONE, "Showing", RUNNING),
    action("t/<str:code>/tv/", PARENT, "Showing", "{family_game.code}"),
    page("tv/", EVERYONE, "Type the code"),
    page("tv/state/", NOBODY, "data-status"),
    action("tv/", EVERYONE, "Showing", code="{screen_code}"),
    action("tv/", NOBODY, "Showing", code="{screen_code}0"),
]


def arrange(world):
    parent = world.parent
    world.second_parent = f.second_parent(parent, f.account("Sasha"))
    world.linked, world.linked_twin = f.relative(parent, "Nana Fridge"), f.relative(parent, "Nan")
    world.withdrawn = f.relative(parent, "Uncle Gone")
    newcomers = (world.second_parent, world.linked, world.linked_twin, world.withdrawn)
    for person in newcomers:
        person.avatar = "fox"  # as the rest of the world, so that any other face is free
        person.save(update_fields=["avatar"])
    world.family = family = family_of(parent.pk)
    world.personal_card, world.withdrawn_card = (
        f.link_of(one).split("/")[2] for one in (world.linked, world.withdrawn)
    )
    for role in ("second_parent", "linked", "withdrawn"):
        world.sessions[role] = f.client_of(getattr(world, role)).session.session_key
    for role in ("linked", "withdrawn"):
        devices.note_device(getattr(world, role), world.sessions[role], by_card=True)
    cards.renew_card(parent, world.withdrawn.pk, is_withdrawn=True)

    User.objects.filter(pk=world.neighbour.pk).update(are_keys_exposed=True)
    world.family_asker = f.account("Aubrey")
    members.ask_to_join(family, world.outsider, allows_card=False, as_parent=False)
    next_door = members.open_family(world.neighbour)
    members.ask_to_join(next_door, world.family_asker, allows_card=False, as_parent=True)
    world.family_request = family.join_requests.get()
    world.parent_request = next_door.join_requests.get()

    world.family_game = f.playing(world.childs_device, world.linked)
    players = [str(one.pk) for one in (world.linked, world.second_parent)]
    world.family_cup = family_cups.start(parent, family, players)
    family_cups.end(world.family_cup, parent)
    world.cup_table = family.tables.get()
    stranger = f.child(f.account(), "Zed").guardian
    world.strangers_cup = family_cups.start(stranger, None)

    pin.set_pin(world.player, "1357")
    traveller = f.guest()
    world.guests_code = devices.make_code(traveller)
    Destination.objects.create(
        user=traveller, service="mail", address="g@example.org", is_confirmed=True
    )
    key = f.client_of(traveller).session.session_key
    world.screen_code = television.offer(world.running, traveller, key)
