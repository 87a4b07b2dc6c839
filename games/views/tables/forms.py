"""What the table's forms may send."""

from django import forms

from games.accounts.models import PlayStyle
from games.display.context import TURN_CLOCKS
from games.models import BotLevel, Edition, Length, Speed
from games.rules.options import MAX_SPOTS, WILD_RANKS


class SpeedForm(forms.Form):
    speed = forms.ChoiceField(choices=Speed.choices)


class SetupForm(SpeedForm):
    """Its fields are those of Game."""

    edition = forms.ChoiceField(choices=Edition.choices)
    length = forms.ChoiceField(choices=Length.choices)
    wild = forms.MultipleChoiceField(choices=[(r, r) for r in WILD_RANKS], required=False)
    last_turn = forms.BooleanField(required=False)
    upcard = forms.BooleanField(required=False)
    is_public = forms.BooleanField(required=False)
    is_rated = forms.BooleanField(required=False)
    turn_seconds = forms.TypedChoiceField(
        label="Turn clock", choices=[(0, "None"), *TURN_CLOCKS.items()], coerce=int
    )
    max_seats = forms.IntegerField(label="Seats", min_value=2, max_value=6)

    def clean_wild(self) -> str:
        return " ".join(rank for rank in WILD_RANKS if rank in self.cleaned_data["wild"])


class BotForm(forms.Form):
    level = forms.ChoiceField(choices=BotLevel.choices, required=False)


class SeatForm(BotForm):
    head_start = forms.IntegerField(min_value=0, max_value=MAX_SPOTS - 1)
    starts = forms.BooleanField(required=False)


class StyleForm(forms.Form):
    style = forms.ChoiceField(choices=PlayStyle.choices)
    auto_wild = forms.BooleanField(required=False)


class ResignForm(forms.Form):
    seat = forms.IntegerField(required=False)
    resigned_before = forms.IntegerField(required=False)
    confirmed = forms.BooleanField(required=False)
