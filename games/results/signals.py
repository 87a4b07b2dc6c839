"""What happens in the ledger."""

from django.dispatch import Signal

game_voided = Signal()  # game. Sent inside the transaction, and also before a game is deleted
