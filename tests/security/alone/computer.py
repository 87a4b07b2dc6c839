RULES = []


def arrange(world):
    pass
