"""`trash-site` with Django's clock 366 days ahead."""

from datetime import timedelta

from django.utils import timezone

from tests.support.serve import use_test_settings
from trash_site.command import main

if __name__ == "__main__":
    today = timezone.now
    timezone.now = lambda: today() + timedelta(days=366)
    use_test_settings()
    main()
