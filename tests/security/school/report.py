from games.accounts.models import User
from games.models import FirstTap
from tests.security.rule import NOBODY, action, club, page

from .roles import CLASSROOM, LEADERS

PARENT = {"parent"}
# A child's own name is in their header, so these look for what only the report says.
PUPILS_MIX_UP, CHILDS_MIX_UP = "taps 9 for 6: 10 of 10 tries", "taps 2 for 5: 10 of 10 tries"
SENT_HOME, PUPILS_MARK = "<b>0 of 10</b>", "{pupil.pk}:blank:numerals"

RULES = [
    page(club("report/"), LEADERS, PUPILS_MIX_UP, CLASSROOM),
    page(club("report.xlsx"), LEADERS, PUPILS_MIX_UP, CLASSROOM),
    page(club("report.csv"), LEADERS, PUPILS_MIX_UP, CLASSROOM),
    page(club("report/<int:child_id>/"), LEADERS, PUPILS_MIX_UP, CLASSROOM, "{pupil.pk}"),
    page(club("report/<int:child_id>/"), NOBODY, CHILDS_MIX_UP, CLASSROOM, "{child.pk}"),
    page(
        club("report/<int:child_id>/"), NOBODY, PUPILS_MIX_UP, "{other_classroom.pk}", "{pupil.pk}"
    ),
    page(club("report/"), NOBODY, CHILDS_MIX_UP, "{family_club.pk}"),
    page(club("report/grid/"), LEADERS, PUPILS_MIX_UP, CLASSROOM),
    page(club("report/grid/"), NOBODY, CHILDS_MIX_UP, "{family_club.pk}"),
    page(club("report/home/"), LEADERS, SENT_HOME, CLASSROOM),
    page(club("report/<int:child_id>/home/"), LEADERS, SENT_HOME, CLASSROOM, "{pupil.pk}"),
    page(club("report/<int:child_id>/home/"), NOBODY, SENT_HOME, CLASSROOM, "{child.pk}"),
    action(club("report/move/"), LEADERS, "User", CLASSROOM, down=PUPILS_MARK),
    action(club("report/move/"), NOBODY, "User", "{other_classroom.pk}", up=PUPILS_MARK),
    page("household/report/", PARENT, CHILDS_MIX_UP),
    page("household/report/grid/", PARENT, CHILDS_MIX_UP),
    page("household/report/home/", PARENT, SENT_HOME),
    page("household/report/<int:child_id>/home/", PARENT, SENT_HOME, "{child.pk}"),
    page("household/report/<int:child_id>/home/", NOBODY, SENT_HOME, "{pupil.pk}"),
    action("household/report/move/", PARENT, "User", down="{child.pk}:blank:numerals"),
    action("household/report/move/", NOBODY, "User", up=PUPILS_MARK),
    page("household/report.xlsx", PARENT, CHILDS_MIX_UP),
    page("household/report.csv", PARENT, CHILDS_MIX_UP),
    page("household/report/<int:child_id>/", PARENT, CHILDS_MIX_UP, "{child.pk}"),
    page("household/report/<int:child_id>/", NOBODY, PUPILS_MIX_UP, "{pupil.pk}"),
]


def arrange(world):
    User.objects.filter(pk__in=[world.pupil.pk, world.child.pk]).update(style="blank")
    FirstTap.objects.bulk_create(
        FirstTap(user=child, version=version, level="blank", number=number, tapped=tapped)
        for child, number, tapped in ((world.pupil, 6, 9), (world.child, 5, 2))
        for version in range(10)
    )
