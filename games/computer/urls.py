from django.urls import path

from games.site.routes import Open, open_to

from . import views

app_name = "computer"
urlpatterns = [
    *open_to(Open.CHILDREN, path("computer/", views.set_up, name="set-up")),
]
