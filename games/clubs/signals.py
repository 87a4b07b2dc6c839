"""What happens in clubs, for their screens and for the subjects that run in them."""

from django.dispatch import Signal

from games.tools.signals import Question, announce

club_changed = Signal()  # club_id. Sent after the commit

# Sent inside the transaction, with the club locked.
class_ending = Signal()  # club. Its pupils are about to go, and perhaps the club with them
removing_member = Signal()  # club, leader, member
members_leaving = Signal()  # club, people, who are user ids
members_left = Signal()  # club
member_banned = Signal()  # club
uniting = Signal()  # old, new. Two families become one, and `old` is about to go

opening_class = Question()  # club. Answer with the address at which its leaders begin
club_created = Question()  # request, club. Answer with the address to go on to
# has_others, has_children, has_pupils. Answer with the `Tab`s that the club has someone for
listing_tabs = Question()


def announce_club(club_id: int) -> None:
    announce(club_changed, club_id=club_id)
