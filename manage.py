#!/usr/bin/env python
"""Django's usual entry point. `trash-site` is the same command, once installed."""

import sys
from importlib.util import find_spec

if __name__ == "__main__":
    if not (find_spec("django") and find_spec("daphne")):
        sys.exit("This Python lacks the site's dependencies. Use scripts/run, or: pip install -e .")

    from trash_site.command import main

    main()
