"""A pupil's ways in and out."""

from django.urls import path

from . import entering

urlpatterns = [
    path("in/<str:code>/", entering.door, name="door"),
]
