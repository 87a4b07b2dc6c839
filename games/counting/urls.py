from django.urls import URLPattern, include, path

from . import views


def _report(owner: str) -> list[URLPattern]:
    return [
        path("report/", views.lists, name=f"{owner}-report"),
        path("report/move/", views.act, name=f"{owner}-report-move"),
        path("report/grid/", views.grid, name=f"{owner}-report-grid"),
        path("report/home/", views.letters, name=f"{owner}-report-letters"),
        path("report/<int:child_id>/", views.one_child, name=f"{owner}-report-child"),
        path("report/<int:child_id>/home/", views.letters, name=f"{owner}-report-letter"),
        path("report.xlsx", views.download, {"extension": "xlsx"}, name=f"{owner}-report-xlsx"),
        path("report.csv", views.download, {"extension": "csv"}, name=f"{owner}-report-csv"),
    ]


urlpatterns = [
    path("clubs/<int:club_id>/", include(_report("club"))),
    path("household/", include(_report("household"))),
]
