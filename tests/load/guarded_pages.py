"""Pages that ask who knows whom, or read a class list. `python -m tests.load.guarded_pages GAMES`.

The child's parent and a stranger each have that many private games, none with the other, so the
search for a tie between their households must look at them all. It prints JSON.
"""

import json
import logging
import statistics
import sys
import time

from .home_page import REPEATS, player_with_history, scratch_site

CLASS_SIZES = (30, 95)


def measure(games: int) -> dict[str, float]:
    from games.tables.services import hosting
    from tests.support import factories as f

    parent, stranger = player_with_history(games, 5), player_with_history(games, 5)
    child = parent.children.first()
    friend = parent.seats.first().game.seats.last().user
    own, grans = hosting.open_table(child), f.waiting(friend, child)
    costs = {
        "a child's home page": _cpu_ms(child, "/"),
        "her table with a friend of the family": _cpu_ms(child, grans.get_absolute_url()),
        "a stranger's table, refused to her": _cpu_ms(
            child, f.waiting(stranger).get_absolute_url(), status=403
        ),
        "her table, refused to him": _cpu_ms(stranger, own.get_absolute_url(), status=403),
    }
    club = f.club(teacher := f.account())
    for size in CLASS_SIZES:
        rows = [f"u{n},student,Ann{_letters(n)},Lee{_letters(n)},1B" for n in range(size)]
        names = "\n".join(["sourcedId,role,givenName,familyName,grades", *rows])
        costs[f"the preview of a list of {size}"] = _cpu_ms(
            teacher, f"/clubs/{club.pk}/players/", {"names": names}
        )
    for _ in range(CLASS_SIZES[0]):
        f.pupil(club, style="blank")
    costs["a class's empty workbook"] = _cpu_ms(teacher, f"/clubs/{club.pk}/report.xlsx")
    return costs


def _letters(number: int) -> str:
    return "".join("abcdefghij"[int(digit)] for digit in str(number))


def _cpu_ms(user, path: str, form: dict | None = None, status: int = 200) -> float:
    from tests.support.factories import client_of

    client, costs = client_of(user, headers={"host": "localhost"}), []
    for _ in range(1 + REPEATS):
        started = time.process_time()
        page = client.post(path, form) if form else client.get(path)
        costs.append(1000 * (time.process_time() - started))
        if page.status_code != status:
            raise SystemExit(f"{path} answered {page.status_code}.")
    return statistics.median(costs[1:])


def main(games: int) -> None:
    with scratch_site():
        logging.disable(logging.WARNING)  # each refusal is one
        print(json.dumps(measure(games)))


if __name__ == "__main__":
    main(int(sys.argv[1]))
