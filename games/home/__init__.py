"""The home page, which draws on every subject, and what else joins them up."""
