from django.urls import path

from . import views

urlpatterns = [
    path("report/", views.everyone, name="club-report"),
    path("report/<int:child_id>/", views.one_child, name="club-report-child"),
    path("report.xlsx", views.download, {"extension": "xlsx"}, name="club-report-xlsx"),
    path("report.csv", views.download, {"extension": "csv"}, name="club-report-csv"),
]
