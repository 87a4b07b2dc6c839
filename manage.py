#!/usr/bin/env python
"""Django's usual entry point. `trash-site` is the same command, once installed."""

from trash_site.command import main

if __name__ == "__main__":
    main()
