from tests.support.browser import (  # noqa: F401
    _acts_after_scripts,
    browse,
    chromium,
    playwright,
    shared_chromium,
)
