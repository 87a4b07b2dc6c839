"""The catalogues are whole and safe, the checks can fail, and the script keeps what it should."""

import gettext

import polib
import pytest

from scripts import catalogues
from tests.support.services import program
from tests.words import faults

CARDS = {"msgid": "One card", "msgid_plural": "%(count)s cards"}
LINK = '<a href="%(address)s">Join</a>'


@pytest.mark.parametrize("language", catalogues.languages())
def test_a_catalogue_has_exactly_the_messages_of_the_source(language, messages):
    found = faults.against_source(catalogues.read(catalogues.po_path(language)), messages)
    assert not found, "\n".join(["Run scripts/translations.", *found])


@pytest.mark.parametrize("language", catalogues.languages())
def test_a_catalogue_is_sound_and_compiled(language):
    found = faults.in_catalogue(catalogues.po_path(language), language)
    assert not found, "\n".join(found)


def french(*entries):
    catalogue = polib.POFile()
    catalogue.metadata = catalogues.updated(catalogue, [], "fr").metadata
    catalogue.extend(polib.POEntry(**entry) for entry in entries)
    return catalogue


def saved(catalogue, folder):
    catalogue.save(path := folder / "django.po")
    catalogues.compile_catalogue(path)
    return path


def kinds(found):
    return [line.partition(":")[0] for line in found]


def says(english, translation, **more):
    return {"msgid": english, "msgstr": translation, **more}


def counts(*forms):
    return {**CARDS, "msgstr_plural": dict(enumerate(forms))}


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        (says("Play", "Jouer"), []),
        (says(LINK, '« <a href="%(address)s">Entrer</a> »'), []),
        (says("Q & A", "Q & R"), []),
        (says("%(share)s%% won", "%(share)s %% de gagnées"), []),
        (says("masculine", "feminine", msgctxt="gender of otter"), []),
        (counts("Une carte", "%(count)s cartes"), []),
        (counts("%(count)s carte", "%(count)s cartes"), []),
        (says("Play", ""), ["untranslated"]),
        (counts("Une carte", ""), ["untranslated"]),
        (counts("Une carte"), ["untranslated"]),
        (says("Play", "Jouer", flags=["fuzzy"]), ["fuzzy"]),
        (says("Play", "Jouer", obsolete=True), ["stale"]),
        (says("Hi %(name)s", "Salut %(nom)s"), ["placeholders differ"]),
        (says("Hi %(name)s", "Salut"), ["placeholders differ"]),
        (says("Hi {name}", "Salut {nom}"), ["placeholders differ"]),
        (counts("Une carte", "Des cartes"), ["placeholders differ"]),
        (says("<b>Play</b>", "<i>Jouer</i>"), ["tags differ"]),
        (says(LINK, '<a href="%(address)s" id="x">Entrer</a>'), ["tags differ"]),
        (says("<b>Play</b>", "</b>Jouer<b>"), ["tags out of order"]),
        (says(LINK, '<a href="%(address)s">"Entrer"</a>'), ['stray "']),
        *((says("Play", f"Jouer {sign}"), [f"stray {sign}"]) for sign in '"<>&%{'),
        (says("Hi %s", "Salut %s"), ["unnamed placeholder"]),
        (says("Hi {}", "Salut {}"), ["unnamed placeholder"]),
        (says("masculine", "féminin", msgctxt="gender of otter"), ["not a gender"]),
    ],
)
def test_the_check_names_what_is_wrong_with_an_entry(tmp_path, entry, expected):
    assert kinds(faults.in_catalogue(saved(french(entry), tmp_path), "fr")) == expected


def test_the_check_notices_missing_and_stale_messages():
    source = french(says("Play", "", msgctxt="replay"), says("Draw", ""))
    found = faults.against_source(french(says("Play", "Jouer"), says("Draw", "Piocher")), source)
    assert found == ["missing: 'Play' [replay]", "stale: 'Play'"]


def test_the_check_notices_another_plural_rule_and_an_old_or_absent_mo(tmp_path):
    path = saved(french(says("Play", "Jouer")), tmp_path)
    assert kinds(faults.in_catalogue(path, "es")) == ["plural rule"]
    french(says("Play", "Jouez")).save(path)
    assert kinds(faults.in_catalogue(path, "fr")) == ["not compiled"]
    path.with_suffix(".mo").unlink()
    assert kinds(faults.in_catalogue(path, "fr")) == ["not compiled"]


def test_the_script_keeps_translations_guesses_none_and_then_changes_nothing(tmp_path):
    program("xgettext")
    for name in catalogues.SOURCES:
        (tmp_path / name).mkdir()
    (tmp_path / "games/a.py").write_text('ngettext("One card", "%(count)s cards", 2)')
    (tmp_path / "templates/a.html").write_text('{% translate "Play the card" %}')
    (tmp_path / "templates/mail.txt").write_text('{% translate "Hello" %}')
    path = catalogues.po_path("fr", tmp_path)
    path.parent.mkdir(parents=True)
    french(says("Play the cards", "Jouer"), counts("Une carte", "%(count)s cartes")).save(path)

    source = catalogues.extract(tmp_path)
    catalogues.update("fr", source, tmp_path)
    first = path.read_text("utf-8")
    catalogues.update("fr", source, tmp_path)
    catalogues.compile_catalogue(path)

    assert path.read_text("utf-8") == first
    assert "#: templates/a.html\n" in first
    assert "Date" not in first
    assert faults.in_catalogue(path, "fr") == [
        "untranslated: 'Play the card'",
        "untranslated: 'Hello'",
    ]
    compiled = gettext.translation("django", tmp_path, ["fr"])
    assert compiled.ngettext(*CARDS.values(), 0) == "Une carte"
