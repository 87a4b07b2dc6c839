class SetupError(Exception):
    """Something that whoever runs the site must put right: one line, with the cause and a hint."""


def one_line(error: BaseException) -> str:
    """A library's message, made to fit inside one of ours."""
    return " ".join(str(error).strip().partition("\n")[0].split()).rstrip(".")
