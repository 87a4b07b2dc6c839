from django.urls import path

from . import playing

app_name = "daily"
urlpatterns = [
    path("", playing.puzzle, name="today"),
    path("<str:day>/", playing.puzzle, name="day"),
]
