"""Every finished game goes into the ledger."""

from games.tables.signals import game_finished

from .services.ledger import record_results

game_finished.connect(record_results)
