from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        # In the order of INSTALLED_APPS, so the ledger is written before a feature hears of a game.
        autodiscover_modules("receivers")
