from django.urls import include, path

from . import views

_of_a_club = [
    path("report/", views.everyone, name="club-report"),
    path("report/<int:child_id>/", views.one_child, name="club-report-child"),
    path("report.xlsx", views.download, {"extension": "xlsx"}, name="club-report-xlsx"),
    path("report.csv", views.download, {"extension": "csv"}, name="club-report-csv"),
]
urlpatterns = [
    path("clubs/<int:club_id>/", include(_of_a_club)),
    path("household/report/", views.everyone, name="household-report"),
    path("household/report/<int:child_id>/", views.one_child, name="household-report-child"),
    path(
        "household/report.xlsx", views.download, {"extension": "xlsx"}, name="household-report-xlsx"
    ),
    path("household/report.csv", views.download, {"extension": "csv"}, name="household-report-csv"),
]
