"""What the table's forms may send."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.accounts.models import CARD_SET_LENGTH, DOTS, PlayStyle
from games.models import BotLevel, Speed
from games.models.options import OPTIONS
from games.rules.options import MAX_SPOTS


class SpeedForm(forms.Form):
    speed = forms.ChoiceField(label=_("Speed"), choices=Speed.choices)


class SetupForm(forms.Form):
    """A field for each option. A program may leave out any that is newer than itself."""

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        for option in OPTIONS:
            self.fields[option.name] = option.form_field()

    def clean(self) -> dict[str, Any]:
        entered = self.cleaned_data
        return {o.name: o.stored(entered[o.name]) for o in OPTIONS if o.name in entered}


class BotForm(forms.Form):
    level = forms.ChoiceField(label=_("Level"), choices=BotLevel.choices, required=False)


class SeatForm(BotForm):
    head_start = forms.IntegerField(label=_("Head start"), min_value=0, max_value=MAX_SPOTS - 1)
    starts = forms.BooleanField(required=False)


class RelativeForm(forms.Form):
    person = forms.IntegerField(label=_("Player"))


class StyleForm(forms.Form):
    """It needs a style or a set."""

    style = forms.ChoiceField(label=_("Way to play"), choices=[*PlayStyle.choices, (DOTS, "")])
    card_set = forms.SlugField(label=_("Card set"), max_length=CARD_SET_LENGTH, required=False)
    auto_wild = forms.BooleanField(required=False)

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        self.fields["style"].required = not data.get("card_set")

    def clean(self) -> dict[str, Any]:
        is_dots = self.cleaned_data.get("style") == DOTS
        return self.cleaned_data | ({"style": PlayStyle.BLANK, "card_set": DOTS} if is_dots else {})


class ResignForm(forms.Form):
    seat = forms.IntegerField(label=_("Player"), required=False)
    resigned_before = forms.IntegerField(required=False)
    confirmed = forms.BooleanField(required=False)
