class SetupError(Exception):
    """Something that whoever runs the site must put right: one line, with the cause and a hint."""


def one_line(error: BaseException) -> str:
    """A library's message, made to fit inside one of ours."""
    return " ".join(str(error).strip().partition("\n")[0].split()).rstrip(".")


def reason_of(error: Exception) -> str:
    """Without the number and the path that the system's errors come with."""
    return getattr(error, "strerror", None) or one_line(error)
