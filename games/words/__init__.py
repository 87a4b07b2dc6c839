"""Words that every layer needs, in the active language. Sentences live beside their use."""

from django.utils.functional import Promise

# Words, which may be waiting for their reader's language.
Text = str | Promise
