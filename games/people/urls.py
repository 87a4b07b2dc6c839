from django.urls import path, re_path

from games.site.routes import Open, open_to

from .views import (
    accounts,
    devices,
    friends,
    gate,
    guest_merge,
    household,
    login_cards,
    password_reset,
    pin,
    settings,
    way_back,
)

urlpatterns = [
    *open_to(
        Open.ANYONE,
        path("who/", gate.choose_player, name="choose-player"),
        path("grown-ups/", gate.gate, name="gate"),
        path("grown-ups/forgotten/", pin.forgotten, name="forgotten-pin"),
        path("card/", login_cards.scanned, name="scanned-card"),
    ),
    *open_to(
        Open.ANYONE | Open.LINK_HOLDERS, path("card/<slug:token>/", login_cards.scan, name="card")
    ),
    path("people/", friends.people, name="people"),
    path("people/<int:person_id>/block/", friends.block, name="block"),
    path("people/<int:person_id>/unblock/", friends.unblock, name="unblock"),
    path("accounts/settings/nickname/", accounts.name_guest, name="name-guest"),
    path("accounts/signup/", accounts.sign_up, name="signup"),
    path("accounts/keep/", guest_merge.answer_offer, name="keep"),
    path("accounts/settings/", settings.overview, name="settings"),
    path("accounts/settings/avatar/", settings.change_avatar, name="change-avatar"),
    path("accounts/settings/name/", settings.change_name, name="change-name"),
    path("accounts/settings/name/accept/", settings.accept_name, name="accept-name"),
    path("accounts/settings/password/", settings.change_password, name="change-password"),
    path("accounts/settings/email/", settings.change_email, name="change-email"),
    path("accounts/data.json", settings.download, name="download-data"),
    path("accounts/delete/", settings.delete, name="delete-account"),
    path("u/<str:name>/report/", friends.report, name="report"),
    path("accounts/devices/", devices.own_devices, name="own-devices"),
    path("household/pin/", pin.change, name="pin"),
    path("household/<int:child_id>/", household.settings, name="child"),
    path("household/<int:child_id>/data.json", household.download, name="child-data"),
    path("household/<int:child_id>/delete/", household.delete, name="delete-child"),
    path("household/<int:child_id>/account/", household.make_account, name="child-account"),
    path("household/<int:child_id>/device/", devices.code_for_child, name="child-device"),
    path("household/<int:child_id>/device/remove/", devices.take_away, name="take-device-away"),
    *open_to(
        Open.CHILDREN,
        path("people/<int:person_id>/challenge/", friends.challenge, name="challenge"),
        path("me/", household.my_games, name="my-games"),
    ),
    *open_to(
        Open.STRANGERS,
        path("accounts/login/", accounts.log_in, name="login"),
        path("accounts/logout/", accounts.log_out, name="logout"),
        path("accounts/back/", way_back.way_back, name="way-back"),
        path("accounts/reset/", password_reset.ask, name="forgot-password"),
        path("accounts/reset/sent/", password_reset.sent, name="reset-sent"),
    ),
    *open_to(
        Open.STRANGERS | Open.LINK_HOLDERS,
        re_path(
            r"^accounts/reset/(?P<user_id>[0-9]{1,18})/(?P<token>[0-9a-z-]{1,64})/$",
            password_reset.choose,
            name="reset-password",
        ),
        path("device/<slug:token>/", devices.use_code, name="use-device-code"),
    ),
]
