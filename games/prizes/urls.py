from django.urls import path

from . import views

app_name = "prizes"
urlpatterns = [
    path("", views.page, name="page"),
    path("use/", views.use, name="use"),
]
