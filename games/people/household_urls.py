from django.urls import path

from .views import household

urlpatterns = [
    path("household/", household.overview, name="household"),
    path("household/<int:child_id>/", household.settings, name="child"),
    path("household/<int:child_id>/data.json", household.download, name="child-data"),
    path("household/<int:child_id>/delete/", household.delete, name="delete-child"),
    path("household/<int:child_id>/account/", household.make_account, name="child-account"),
    path("household/<int:child_id>/device/", household.code, name="child-device"),
    path("household/<int:child_id>/device/remove/", household.take_away, name="take-device-away"),
    path("device/<slug:token>/", household.use_code, name="use-device-code"),
    path("me/", household.my_games, name="my-games"),
]
