"""`trash-site`, speaking the made-up language too."""

import os

from tests.words.made_up import CODE
from trash_site.command import main

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "trash_site.settings"
    from trash_site import settings

    settings.LANGUAGES.append((CODE, "English"))
    settings.LOCALE_PATHS = [os.environ["MADE_UP_LOCALE"]]
    settings.PUSH_CONNECTION = "tests.support.push_connection.to_stand_in"
    main()
