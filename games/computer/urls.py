from django.urls import path

from . import views

app_name = "computer"
urlpatterns = [
    path("computer/", views.set_up, name="set-up"),
    path("ladder/", views.ladder, name="ladder"),
]
