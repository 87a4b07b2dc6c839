"""Everything under /t/CODE/."""
