"""Tags that remember a constant must still follow the language, and anything that varies."""

from django.template import engines
from django.utils import translation

from games.templatetags.constants import Constant


def compiled(source):
    return engines["django"].from_string("{% load i18n static %}" + source)


def test_a_constant_follows_the_language():
    page, shown = compiled('{% translate "Rules" %} {% url "rules" %} {% static "a.css" %}'), []
    for language in ("en", "es", "en"):
        with translation.override(language):
            shown.append(page.render())
    assert shown == [f"{word} /rules/ /static/a.css" for word in ("Rules", "Reglas", "Rules")]
    assert len(page.template.nodelist.get_nodes_by_type(Constant)) == 3


def test_a_variable_is_read_each_time():
    page = compiled(
        '{% translate x %} {% translate "a"|add:x %} {% url "profile" x %} {% static x %}'
    )
    assert [page.render({"x": x}) for x in "bc"] == [f"{x} a{x} /u/{x}/ /static/{x}" for x in "bc"]


def test_a_name_is_set_each_time():
    page = compiled('{% url "rules" as a %}{% translate "Rules" as b %}{{ a }} {{ b }}')
    assert [page.render(), page.render()] == ["/rules/ Rules"] * 2
