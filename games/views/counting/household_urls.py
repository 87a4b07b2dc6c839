from django.urls import path

from . import report

urlpatterns = [
    path("report/", report.everyone, name="household-report"),
    path("report/<int:child_id>/", report.one_child, name="household-report-child"),
    path("report.csv", report.download, name="household-report-csv"),
]
