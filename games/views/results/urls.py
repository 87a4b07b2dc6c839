from django.urls import path

from . import leaderboard, profile

urlpatterns = [
    path("leaderboard/", leaderboard.leaderboard, name="leaderboard"),
    path("u/<str:name>/", profile.profile, name="profile"),
]
