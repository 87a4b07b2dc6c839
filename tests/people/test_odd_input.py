import pytest
from django.test import Client
from hypothesis import given, settings
from hypothesis import strategies as st

from games.accounts.models import User
from tests.support.factories import account, client_of

FIELDS = ("username", "password", "current_password", "email", "avatar", "reason", "next")
TEXT = st.text(max_size=30) | st.sampled_from(["\x00", "a" * 9000, "//[", "ﷺ" * 190, "a@ü.\u200d"])


@pytest.mark.django_db
def test_no_form_breaks_on_odd_text():
    ada = account("Ada")
    paths = [
        *(f"/accounts/{page}/" for page in ("signup", "login", "reset", "delete")),
        *(f"/accounts/settings/{what}/" for what in ("avatar", "name", "password", "email")),
        *("/u/Ada/report/", "/admin/login/"),
    ]

    adas = client_of(ada)

    @settings(max_examples=25)
    @given(st.fixed_dictionaries({}, optional=dict.fromkeys(FIELDS, TEXT)))
    def post_everywhere(data):
        for path in paths:
            sender = adas if "settings" in path or "delete" in path else Client()
            assert sender.post(path, data).status_code < 500

    post_everywhere()
    assert User.objects.get(pk=ada.pk).password == ada.password
    assert adas.get("/accounts/settings/").context["user"] == ada
