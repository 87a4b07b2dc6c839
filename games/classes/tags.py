"""The shape behind a pupil's face: see classes/_badge.html."""

from django import template

from games.models.clubs import Colour

register = template.Library()

# In a box of 100. Drawn as SVG because a printer leaves backgrounds out.
OUTLINES: dict[str, str] = {
    Colour.RED: "M50 96C24 80 4 62 4 35 4 5 38 0 50 17 62 0 96 5 96 35 96 62 76 80 50 96Z",
    Colour.BLUE: "M8 8H92V92H8Z",
    Colour.YELLOW: "M50 3 66 27 97 36 78 62 80 95 50 83 20 95 22 62 3 36 34 27Z",
    Colour.GREEN: "M50 4Q84 42 96 93H4Q16 42 50 4Z",
    Colour.PURPLE: "M50 3 97 50 50 97 3 50Z",
    Colour.ORANGE: "M50 6a44 44 0 1 0 0 88 44 44 0 1 0 0-88Z",
    Colour.PINK: (
        "M33 21A17 17 0 1 1 67 21 17 17 0 1 1 84 50 17 17 0 1 1 67 79"
        " 17 17 0 1 1 33 79 17 17 0 1 1 16 50 17 17 0 1 1 33 21Z"
    ),
    Colour.BROWN: "M50 4 96 40H87V94H13V40H4Z",
    Colour.GREY: "M10 6Q50 16 90 6V50Q90 82 50 96 10 82 10 50Z",
}


@register.filter
def outline(colour: str) -> str:
    return OUTLINES[colour]
