from django.urls import path

from games.site.routes import Open, open_to

from . import views

app_name = "trail"
urlpatterns = [
    *open_to(
        Open.CHILDREN,
        path("ladder/", views.map_, name="map"),
        path("ladder/<int:number>/", views.puzzle, name="puzzle"),
    ),
]
