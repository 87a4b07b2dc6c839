"""A few translations of a test's own choosing, so that it need not quote the real ones."""

import struct


def speak_spanish(settings, folder, translations):
    """These come before every other catalogue for the rest of the test."""
    pairs = sorted({"": "Content-Type: text/plain; charset=UTF-8\n", **translations}.items())
    texts = [text.encode() for column in zip(*pairs, strict=True) for text in column]
    index, offset = b"", 28 + 8 * len(texts)
    for text in texts:
        index += struct.pack("<2I", len(text), offset)
        offset += len(text) + 1
    header = struct.pack("<7I", 0x950412DE, 0, len(pairs), 28, 28 + 8 * len(pairs), 0, 0)
    compiled = folder / "es" / "LC_MESSAGES" / "django.mo"
    compiled.parent.mkdir(parents=True)
    compiled.write_bytes(header + index + b"\0".join(texts) + b"\0")
    settings.LOCALE_PATHS = [folder, *settings.LOCALE_PATHS]
