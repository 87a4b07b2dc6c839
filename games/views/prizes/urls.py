from django.urls import path

from . import pages

app_name = "prizes"
urlpatterns = [
    path("", pages.page, name="page"),
    path("use/", pages.use, name="use"),
]
