from django.urls import include, path, re_path

from .views import accounts, friends, gate, guest_merge, password_reset, settings

urlpatterns = [
    path("who/", gate.choose, name="choose-player"),
    path("grown-ups/", gate.gate, name="gate"),
    path("people/", friends.people, name="people"),
    path("people/<int:person_id>/challenge/", friends.challenge, name="challenge"),
    path("people/<int:person_id>/block/", friends.block, name="block"),
    path("people/<int:person_id>/unblock/", friends.unblock, name="unblock"),
    path("accounts/settings/nickname/", accounts.name_guest, name="name-guest"),
    path("", include("games.people.household_urls")),
    path("accounts/signup/", accounts.sign_up, name="signup"),
    path("accounts/login/", accounts.log_in, name="login"),
    path("accounts/logout/", accounts.log_out, name="logout"),
    path("accounts/keep/", guest_merge.answer, name="keep"),
    path("accounts/settings/", settings.overview, name="settings"),
    path("accounts/settings/avatar/", settings.change_avatar, name="change-avatar"),
    path("accounts/settings/name/", settings.change_name, name="change-name"),
    path("accounts/settings/name/accept/", settings.accept_name, name="accept-name"),
    path("accounts/settings/password/", settings.change_password, name="change-password"),
    path("accounts/settings/email/", settings.change_email, name="change-email"),
    path("accounts/data.json", settings.download, name="download-data"),
    path("accounts/delete/", settings.delete, name="delete-account"),
    path("accounts/reset/", password_reset.ask, name="forgot-password"),
    path("accounts/reset/sent/", password_reset.sent, name="reset-sent"),
    re_path(
        r"^accounts/reset/(?P<user_id>[0-9]{1,18})/(?P<token>[0-9a-z-]{1,64})/$",
        password_reset.choose,
        name="reset-password",
    ),
    path("u/<str:name>/report/", friends.report, name="report"),
]
