from django.urls import path

from . import child, devices, overview, scores

urlpatterns = [
    path("household/", overview.overview, name="household"),
    path("household/<int:child_id>/", child.settings, name="child"),
    path("household/<int:child_id>/data.json", child.download, name="child-data"),
    path("household/<int:child_id>/delete/", child.delete, name="delete-child"),
    path("household/<int:child_id>/account/", child.make_account, name="child-account"),
    path("household/<int:child_id>/device/", devices.code, name="child-device"),
    path("household/<int:child_id>/device/remove/", devices.take_away, name="take-device-away"),
    path("device/<slug:token>/", devices.use_code, name="use-device-code"),
    path("me/", scores.my_games, name="my-games"),
]
