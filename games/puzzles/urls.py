from django.urls import path

from games.site.routes import Open, open_to

from . import views

app_name = "daily"
urlpatterns = [
    *open_to(
        Open.CHILDREN,
        path("daily/", views.puzzle, name="today"),
        path("daily/calendar/", views.calendar, name="calendar"),
        path("daily/practice/", views.practice, name="practice"),
        path("daily/preferences/", views.preferences, name="preferences"),
        path("daily/<str:day>/", views.puzzle, name="day"),
    ),
]
