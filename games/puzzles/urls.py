from django.urls import path

from . import views

app_name = "daily"
urlpatterns = [
    path("", views.puzzle, name="today"),
    path("calendar/", views.calendar, name="calendar"),
    path("practice/", views.practice, name="practice"),
    path("preferences/", views.preferences, name="preferences"),
    path("<str:day>/", views.puzzle, name="day"),
]
