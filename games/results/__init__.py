"""The ledger, and the ratings and boards that come from it."""
