from django.urls import path

from . import views

urlpatterns = [
    path("report/", views.everyone, name="household-report"),
    path("report/<int:child_id>/", views.one_child, name="household-report-child"),
    path("report.xlsx", views.download, {"extension": "xlsx"}, name="household-report-xlsx"),
    path("report.csv", views.download, {"extension": "csv"}, name="household-report-csv"),
]
