import random

import pytest
from django.utils import translation

from games.words.sorting import alphabetical


@pytest.mark.parametrize(
    ("language", "in_order"),
    [
        ("en", "Adam, Álvaro, amy, Ana, Élodie, Emma, Zoé"),
        ("en", "Ann, Ann (2), Ann (10), Ann Lee, Ann-Marie, Ann Ray, Anna"),
        ("en", "Sam, Sam 2, Sam 03, Sam 10, Sam 100, Sam B."),
        ("en", "Oliver, O'Neil, O’Reilly, Oscar, Øystein, Paul"),
        ("en", "Lucy, Łukasz, Luna, Strasa, Straßer, Strast"),
        ("en", "Zoé, Άννα, Βασίλης, Ганна, Ґудзь, Егор, Ёжик, Жанна, Ірина, Яна"),
        ("en", "بابک, پریسا, تینا, あおい, カナ, さくら"),
        ("es", "Nadia, Nuria, Ñandú, Olga, Pena, Penzo, Peña, Peñalver"),
        ("fr", "Nadia, Ñandú, Nuria, Odile, Œdipe, Olga"),
    ],
)
def test_names_sort_as_the_reader_would_sort_them(language, in_order):
    names = in_order.split(", ")
    with translation.override(language):
        assert sorted(random.Random(1).sample(names, len(names)), key=alphabetical) == names
