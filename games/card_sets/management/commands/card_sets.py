"""`trash-site card_sets`"""

import json
from typing import Any

from django.utils import translation

from games.card_sets.catalogue import SETS
from games.tools.commands import PureCommand


class Command(PureCommand):
    help = "Prints the card sets as JSON, the easiest first."

    @translation.override("en")
    def handle(self, *args: Any, **options: Any) -> None:
        listed = [
            {
                "key": each.key,
                "name": str(each.name),
                "age": each.age,
                "standard": each.standard,
                "spots": each.labels,
                "faces": [[face.text for face in faces] for faces in each.faces],
            }
            for each in SETS.values()
        ]
        self.stdout.write(json.dumps(listed))
