from django.urls import path

from . import ladder, set_up

app_name = "computer"
urlpatterns = [
    path("computer/", set_up.set_up, name="set-up"),
    path("ladder/", ladder.ladder, name="ladder"),
]
