"""The form by which a battle's leaders agree on the number of players."""

from typing import Any

from django import forms

from wargame.rulebook.combat.tactical import MOST_PLAYERS


def players_field(**more: Any) -> forms.IntegerField:
    fault = f"Give a whole number of players from 1 to {MOST_PLAYERS}."
    return forms.IntegerField(
        label="Players a side",
        min_value=1,
        max_value=MOST_PLAYERS,
        error_messages=dict.fromkeys(("required", "invalid", "min_value", "max_value"), fault),
        **more,
    )


class PlayersForm(forms.Form):
    players = players_field()
