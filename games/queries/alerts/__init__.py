"""Who is waited for, and where they can be told."""
