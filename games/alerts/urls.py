from django.urls import path

from . import views

urlpatterns = [
    path("", views.overview, name="alerts"),
    path("push/", views.subscribe, name="alerts-subscribe"),
    path("push/off/", views.unsubscribe, name="alerts-unsubscribe"),
    path("mail/", views.add_address, name="alerts-add-address"),
    path("mail/off/", views.forget_address, name="alerts-forget-address"),
    path("children/", views.direct_children, name="alerts-children"),
    path("no-thanks/", views.decline_offer, name="alerts-decline"),
    path("confirm/<str:token>/", views.confirm, name="alerts-confirm"),
    path("stop/<str:token>/", views.stop, name="alerts-stop"),
]
