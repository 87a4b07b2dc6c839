"""`trash-site`, with less patience for its database. STUCK adds a thread that never ends."""

import os
import threading

from trash_site.command import main
from trash_site.database import sqlite_waits
from trash_site.database.postgresql import watchdog

if __name__ == "__main__":
    sqlite_waits.HELD_SECONDS = watchdog.LOCK_SECONDS = 2
    watchdog.LOOK_SECONDS = watchdog.SUSPECT_SECONDS = 0.5
    if os.environ.get("STUCK"):
        threading.Thread(target=threading.Event().wait).start()
    main()
