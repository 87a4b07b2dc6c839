"""The real settings, on a scratch data folder. DATABASE_URL and REDIS_URL are honoured."""

import atexit
import os
import shutil
import tempfile

os.environ["TRASH_DATA_DIR"] = tempfile.mkdtemp(prefix="trash-tests-")
atexit.register(shutil.rmtree, os.environ["TRASH_DATA_DIR"], ignore_errors=True)

from trash_site.settings import *  # noqa: E402, F403
from trash_site.settings import DATA_DIR, DATABASES  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that threads and servers under test share it.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
