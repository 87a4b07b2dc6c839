from django.urls import path

from games.site.routes import Open, open_to

from . import views

urlpatterns = [
    path("t/<str:code>/tv/", views.put_on, name="put-on-television"),
    *open_to(
        Open.ANYONE | Open.BACKGROUND,
        path("tv/", views.screen, name="television"),
        path("tv/state/", views.poll, name="television-state"),
    ),
]
