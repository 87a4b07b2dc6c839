"""The Daphne launcher, and what stands between it and Django."""
