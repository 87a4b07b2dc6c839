TEACHER, PUPIL = {"teacher"}, {"pupil"}
LEADERS = TEACHER | {"helper"}
CLASS = LEADERS | PUPIL
CLASSROOM = "{classroom.pk}"
