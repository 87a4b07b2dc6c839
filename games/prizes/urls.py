from django.urls import path

from games.site.routes import Open, open_to

from . import views

app_name = "prizes"
urlpatterns = [
    *open_to(
        Open.CHILDREN,
        path("prizes/", views.page, name="page"),
        path("prizes/use/", views.use, name="use"),
    ),
    *open_to(Open.CHILDREN | Open.BACKGROUND, path("prizes/new/", views.new, name="new")),
]
