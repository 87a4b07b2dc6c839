"""What happens in clubs, for their screens."""

from django.dispatch import Signal

from games.tables.services.locking import announce

club_changed = Signal()  # club_id. Sent after the commit


def announce_club(club_id: int) -> None:
    announce(club_changed, club_id=club_id)
