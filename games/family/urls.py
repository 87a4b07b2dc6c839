from django.urls import path

from games.site.routes import Open, open_to

from .views import grown_ups, joining, overview, twins

urlpatterns = [
    path("household/", overview.overview, name="household"),
    path("household/grown-ups/<int:person_id>/", grown_ups.relative, name="relative"),
    path("household/place/<int:family_id>/", grown_ups.own_place, name="own-place"),
    path("household/place/<int:family_id>/leave/", grown_ups.leave, name="leave-family"),
    path("household/asked/<int:family_id>/", grown_ups.stop_asking, name="family-stop-asking"),
    path("household/keys/", grown_ups.answer_about_keys, name="family-keys"),
    path("household/invite/", joining.invite, name="family-invite"),
    path("household/requests/<int:request_id>/", joining.answer, name="family-request"),
    path("household/same-person/", twins.same_person, name="same-person"),
    *open_to(
        Open.STRANGERS | Open.LINK_HOLDERS,
        path("household/join/<str:invitation>/", joining.invitation, name="family-invitation"),
    ),
]
