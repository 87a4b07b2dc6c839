"""Words that every layer needs, in the active language. Sentences live beside their use."""
