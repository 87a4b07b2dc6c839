"""Django's `translate`, `url` and `static`, which here work out a constant once for each language.

Constants were half the cost of a page's frame. This is built in to every template.
"""

import re
from collections.abc import Callable

from django import template
from django.template import defaulttags
from django.template.base import Parser, Token
from django.templatetags import i18n, static
from django.utils.translation import get_language

Tag = Callable[[Parser, Token], template.Node]

_QUOTED = r""" +(?:"[^"\\]*"|'[^'\\]*')"""
_CONSTANT = re.compile(rf"\w+{_QUOTED}(?: +context{_QUOTED})?")


class Constant(template.Node):
    def __init__(self, node: template.Node) -> None:
        self._node = node
        self._texts: dict[tuple[str | None, bool], str] = {}

    def render(self, context: template.Context) -> str:
        if (key := (get_language(), context.autoescape)) not in self._texts:
            self._texts[key] = self._node.render(context)
        return self._texts[key]


def _remembering(tag: Tag) -> Tag:
    def compile_tag(parser: Parser, token: Token) -> template.Node:
        node = tag(parser, token)
        return Constant(node) if _CONSTANT.fullmatch(token.contents) else node

    return compile_tag


register, _loaded = template.Library(), template.Library()
register.tag("url", _remembering(defaulttags.url))
_loaded.tag("translate", _remembering(i18n.do_translate))
_loaded.tag("static", _remembering(static.do_static))


@register.tag
def load(parser: Parser, token: Token) -> template.Node:
    """Loading `i18n` or `static` would otherwise bring Django's own tags back."""
    node = defaulttags.load(parser, token)
    parser.add_library(_loaded)
    return node
