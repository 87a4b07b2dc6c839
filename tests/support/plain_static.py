from functools import cache

from django.contrib.staticfiles.storage import StaticFilesStorage


class PlainStorage(StaticFilesStorage):
    """Addresses with no fingerprint. It remembers them, as the site's own storage does."""

    def __init__(self):
        super().__init__()
        self.url = cache(self.url)
