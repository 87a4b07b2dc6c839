from django.urls import path

from . import report

urlpatterns = [
    path("report/", report.everyone, name="club-report"),
    path("report/<int:child_id>/", report.one_child, name="club-report-child"),
    path("report.csv", report.download, name="club-report-csv"),
]
