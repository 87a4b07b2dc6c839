from games.models import Game


def game_at(response):
    return Game.objects.get(code=response.url.split("/")[2])


def bots_at(game):
    return list(game.seats.exclude(bot="").values_list("bot", "bot_level"))
