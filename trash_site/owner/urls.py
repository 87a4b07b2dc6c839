from django.urls import path

from games.site.routes import Open, open_to

from . import backups, set_up, views

app_name = "owner"
urlpatterns = [
    # A mail links to it, and it sends whoever is logged out to the login.
    *open_to(Open.STRANGERS, path("admin/site/", views.your_site, name="site")),
    path("admin/site/back-up/", backups.back_up, name="back-up"),
    path("admin/site/second-folder/", backups.choose_second_folder, name="second-folder"),
    path("admin/site/backups/<str:name>/download/", backups.download, name="download"),
    path("admin/site/backups/<str:name>/restore/", backups.restore, name="restore"),
    path("admin/site/backups/<str:name>/delete/", backups.delete, name="delete"),
    path("set-up/done/", set_up.first_steps, name="first-steps"),
    *open_to(
        Open.STRANGERS,
        path("set-up/<slug:token>/", set_up.questions, name="set-up"),
        path("set-up/<slug:token>/backup/", set_up.from_backup, name="upload"),
    ),
]
