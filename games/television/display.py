"""A big screen as a viewer."""

from games.accounts.preferences import Preferences, preferences_in
from games.tables.display.viewer import Viewer

from .queries import Sight


def viewer_of(sight: Sight, origin: str, language: str) -> Viewer:
    """It is nobody, so it has no seat and no button. Its own page says whether it makes sounds."""
    ace_as_one = preferences_in(sight.login.preferences).ace_as_one
    return Viewer(
        user_id=None,
        has_account=False,
        origin=origin,
        preferences=Preferences(ace_as_one=ace_as_one),
        language=language,
        template="television/_table.html",
    )
