from django.conf import settings
from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("", include("trash_site.owner.urls")),  # before admin, which takes all of /admin/
    path("admin/", admin.site.urls),
    *(path("", include(f"games.{subject}.urls")) for subject in settings.TRASH_SUBJECTS),
]

handler400 = "trash_site.error_pages.bad_request"
handler403 = "games.site.views.errors.permission_denied"
handler500 = "trash_site.error_pages.server_error"
