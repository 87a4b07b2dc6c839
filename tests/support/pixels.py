"""What a browser really drew."""

from io import BytesIO

from PIL import Image


def picture(png):
    return Image.open(BytesIO(png)).convert("RGB")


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
    grey = image.convert("L").tobytes()
    dark = {divmod(at, image.width) for at, shade in enumerate(grey) if shade < darker_than}
    sizes = []
    while dark:
        blot = [dark.pop()]
        for y, x in blot:
            touching = dark & {(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)}
            dark -= touching
            blot += touching
        sizes.append(len(blot))
    return sizes
