from . import groups, people, reports

__all__ = ["groups", "people", "reports"]
