"""Styles and scripts are the same for every language, so they hold no words."""

import re

from tests.support.sources import found_in, strings_in

# A capital that begins several words, or a word that ends as a sentence does.
SENTENCE = re.compile(r"(?<![\w-])[A-Z][a-z’']+,? [a-z\d]|[a-z]{2}[.!?…](\s|$)|( [a-z]+){3}")


def words_in_style(style):
    values = re.findall(r"(?<![\w-])content\s*:([^;}]*)", style)
    texts = [text for value in values for text in strings_in(value)]
    return [text for text in texts if re.search(r"[^\W\d_]", re.sub(r"\\[0-9a-fA-F]+", "", text))]


def sentences_in_script(script):
    texts = strings_in(script)
    return [text for text in texts if SENTENCE.search(re.sub(r"\$\{.*?\}", "0", text))]


def test_styles_hold_no_words():
    assert found_in("games/static/**/*.css", words_in_style) == []


def test_scripts_hold_no_sentences():
    assert found_in("games/static/**/*.js", sentences_in_script) == []


def test_the_checks_tell_words_from_code():
    style = r'a { content: "\2713" / ""; justify-content: end } b::after { content: " (you)" }'
    assert words_in_style(style) == [" (you)"]
    script = """// It's a comment. So is "This one."
      on("htmx:wsOpen", "#log li", "ArrowUp"); say("Copied!", `Move ${n}`, 'Your turn')"""
    assert sentences_in_script(script) == ["Copied!", "Move ${n}", "Your turn"]
