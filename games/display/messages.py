"""What a socket is told besides the table."""

from django.template.loader import render_to_string

from games.services.tables.reactions import REACTIONS

PONG = "<!--pong-->"


def notice(message: str) -> str:
    return render_to_string("_notice.html", {"message": message})


def reaction(seat: int, name: str, key: str) -> str:
    context = {"seat": seat, "name": name, "key": key, "words": REACTIONS[key]}
    return render_to_string("tables/playing/_reaction.html", context)
