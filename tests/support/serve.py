"""`trash-site` with the tests' cheap password hasher, so that their users can log in."""

import os

from trash_site.command import main


def use_test_settings():
    os.environ["DJANGO_SETTINGS_MODULE"] = "trash_site.settings"
    from trash_site import settings

    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    settings.PUSH_CONNECTION = "tests.support.push_connection.to_stand_in"


if __name__ == "__main__":
    use_test_settings()
    main()
