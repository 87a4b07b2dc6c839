TEACHER, PUPIL, PLAYING_PUPIL = {"teacher"}, {"pupil"}, {"playing_pupil"}
LEADERS = TEACHER | {"helper"}
CLASS = LEADERS | PUPIL
CLASSROOM = "{classroom.pk}"
