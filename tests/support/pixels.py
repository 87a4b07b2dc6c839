"""What a browser really drew."""

import re
from contextlib import suppress
from io import BytesIO

from PIL import Image

from .servers import wait_until


def picture(png):
    return Image.open(BytesIO(png)).convert("RGB")


def assert_comes_right(faults):
    """A style's pictures arrive after its boxes do, and WebKit may still show the frame before."""
    with suppress(AssertionError):
        wait_until(lambda: not faults())
        return
    assert not (found := faults()), found


def luminance(colour):
    red, green, blue = (
        part / 3294.6 if part <= 10 else ((part / 255 + 0.055) / 1.055) ** 2.4 for part in colour
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    """WCAG's ratio, from 1 to 21."""
    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def shades(image, box):
    """The colours in a box, commonest first."""
    part = image.crop(box)
    counted = part.getcolors(part.width * part.height)
    return [colour for _, colour in sorted(counted, reverse=True)]


def blots(image, darker_than):
    """The size in pixels of each separate dark mark."""
    marked = image.convert("L").point(lambda shade: shade < darker_than).tobytes()
    dark = {divmod(found.start(), image.width) for found in re.finditer(b"\1", marked)}
    sizes = []
    while dark:
        blot = [dark.pop()]
        for y, x in blot:
            touching = dark & {(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)}
            dark -= touching
            blot += touching
        sizes.append(len(blot))
    return sizes
