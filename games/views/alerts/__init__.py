"""The pages on which alerts are chosen and stopped."""
