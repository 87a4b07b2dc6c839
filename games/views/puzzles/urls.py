from django.urls import path

from . import calendar, playing

app_name = "daily"
urlpatterns = [
    path("", playing.puzzle, name="today"),
    path("calendar/", calendar.calendar, name="calendar"),
    path("practice/", playing.practice, name="practice"),
    path("preferences/", playing.preferences, name="preferences"),
    path("<str:day>/", playing.puzzle, name="day"),
]
