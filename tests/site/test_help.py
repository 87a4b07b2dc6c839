"""`trash-site --help`."""

import re

from django.core.management import get_commands

from trash_site import command_list


def names_in(text):
    return re.findall(r"^  (\w+)  +\S", text, re.MULTILINE)


def test_it_leads_with_the_owners_commands_and_has_all_of_the_sites(new_site):
    text = new_site.does("--help")
    assert new_site.does("-h") == new_site.does("help") == text
    names = names_in(text)
    owners = ["serve", "backup", "restore", "createsuperuser", "changepassword", "migrate"]
    assert names[:6] == owners
    own = [name for name, app in get_commands().items() if app.startswith(("games", "trash_site"))]
    assert sorted(names) == sorted([*own, "changepassword", "check"])
    assert max(map(len, text.splitlines())) <= 80
    assert not new_site.folder.exists()


def test_what_it_leaves_out_still_works(site):
    assert {"flush", "startapp", "serve"} <= set(site.does("help", "--commands").split())
    assert "--noinput" in site.does("help", "flush")
    assert "--lan" in site.does("help", "serve")
    assert "[X] 0001_initial" in site.does("showmigrations", "games")


def test_a_command_with_no_line_of_its_own_is_listed_by_its_help(monkeypatch):
    monkeypatch.delitem(command_list.GROUPS["Running the site"], "rebuild_boards")
    more = command_list.text().partition("More:\n")[2].splitlines()[0]
    assert re.fullmatch(r"  rebuild_boards +Works every rating [^.]+\.?", more)
