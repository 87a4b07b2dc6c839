from django.urls import path

from games.site.routes import Open, open_to

from . import views

urlpatterns = [
    *open_to(
        Open.CHILDREN,
        path("alerts/", views.overview, name="alerts"),
        path("alerts/push/", views.subscribe, name="alerts-subscribe"),
        path("alerts/push/off/", views.unsubscribe, name="alerts-unsubscribe"),
    ),
    path("alerts/mail/", views.add_address, name="alerts-add-address"),
    path("alerts/mail/off/", views.forget_address, name="alerts-forget-address"),
    path("alerts/children/", views.direct_children, name="alerts-children"),
    *open_to(
        Open.CHILDREN | Open.BACKGROUND,
        path("alerts/no-thanks/", views.decline_offer, name="alerts-decline"),
    ),
    *open_to(Open.STRANGERS, path("accounts/back/mail/", views.mail_login, name="mail-login")),
    *open_to(
        Open.ANYONE,
        path("grown-ups/forgotten/mail/", views.mail_spare_code, name="mail-spare-code"),
    ),
    *open_to(
        Open.STRANGERS | Open.LINK_HOLDERS,
        path("alerts/confirm/<str:token>/", views.confirm, name="alerts-confirm"),
    ),
    *open_to(
        Open.ANYONE | Open.LINK_HOLDERS,
        path("alerts/stop/<str:token>/", views.stop, name="alerts-stop"),
    ),
]
