"""The force-ratio calculator's page: what it asks, and what the rulebook answers."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from django import forms

from wargame.rulebook.combat.auto_resolver import Chances, chances
from wargame.rulebook.combat.tactical import TacticalForce, at_standard_scale, is_walkover
from wargame.rulebook.options.battles.delay import Prospects, with_delays
from wargame.rulebook.rules.calculator import Odds, multiplier_of, odds_of
from wargame.rulebook.rules.numbers import Posture, Rules
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle, Engagement, Force, Result

# No rule here depends on a side's color, so the reader may as well be Red.
OWN, ENEMY = Side.RED, Side.BLUE
EXAMPLE = {
    "posture": Posture.HASTY_ATTACK.value,
    "enemy_posture": Posture.HASTY_DEFENSE.value,
    "strength": "12,000",
    "enemy_strength": "5,000",
}
POSTURES = {posture.value: posture.replace("_", " ") for posture in Posture}
THOUSANDS = re.compile(r",(?=\d{3}(?!\d))")
LARGEST = 1_000_000_000


class Loss(NamedTuple):
    """Of one type of equipment. `scaled` is what T1 makes of it, before the multiplier."""

    tactical: int
    scaled: int
    on_the_map: int


class Reckoning(NamedTuple):
    own: Force
    enemy: Force
    own_loss: Loss | None
    enemy_loss: Loss | None
    chances: Prospects
    walkover: bool


class Cell(NamedTuple):
    multiplier: int
    own: bool
    enemy: bool


class Row(NamedTuple):
    posture: Posture
    against: Posture
    cells: list[Cell]


class FigureInput(forms.TextInput):
    """Takes a number as the site prints it, with its commas."""

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> str:
        return THOUSANDS.sub("", data.get(name, "")).strip()


def figure_field(label: str, least: int, *, whole: bool = True) -> forms.Field:
    message = f"{label} must be a {'whole ' * whole}number from {least} to {LARGEST:,}."
    return (forms.IntegerField if whole else forms.FloatField)(
        label=label,
        required=False,
        min_value=least,
        max_value=LARGEST,
        widget=FigureInput({"inputmode": "numeric" if whole else "decimal"}),
        error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), message),
    )


def _posture_field(label: str) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label,
        choices=[(value, words.capitalize()) for value, words in POSTURES.items()],
        error_messages=dict.fromkeys(
            ("required", "invalid_choice"), f"Choose {label.lower()} from the list."
        ),
    )


class CalculatorForm(forms.Form):
    posture = _posture_field("Your posture")
    enemy_posture = _posture_field("The enemy’s posture")
    strength = figure_field("Your strength", 1, whole=False)
    enemy_strength = figure_field("The enemy’s strength", 1, whole=False)
    loss = figure_field("Your loss", 0)
    enemy_loss = figure_field("The enemy’s loss", 0)
    scale = figure_field("Your scale", 1)
    enemy_scale = figure_field("The enemy’s scale", 1)

    def __init__(self, rules: Rules, data: Mapping[str, Any] | None, **options: Any) -> None:
        super().__init__(data, **options)
        self.rules = rules
        by_name = {str(odds): odds for odds in columns(rules)}
        self.fields["odds"] = forms.TypedChoiceField(
            label="Your odds",
            choices=[("", "From strengths"), *((name, name) for name in by_name)],
            coerce=by_name.get,
            empty_value=None,
            required=False,
            error_messages={"invalid_choice": "Choose your odds from the list."},
        )
        for name in ("scale", "enemy_scale"):
            self.fields[name].widget.attrs["placeholder"] = rules.tactical.scale

    def clean(self) -> None:
        if self.errors:
            return
        given = self.cleaned_data
        faced = self.rules.calculator[Posture(given["posture"])]
        if given["enemy_posture"] not in faced:
            own, others = POSTURES[given["posture"]], " or ".join(map(POSTURES.__getitem__, faced))
            self.add_error(None, f"{own.capitalize()} only ever faces {others}. Change a posture.")
        if not (given["odds"] or (given["strength"] and given["enemy_strength"])):
            self.add_error(None, "Give both strengths, or choose the odds.")

    def reckoning(self) -> Reckoning:
        given, rules = self.cleaned_data, self.rules
        postures = Posture(given["posture"]), Posture(given["enemy_posture"])
        battle = _battle(
            rules, postures, given["odds"] or (given["strength"], given["enemy_strength"])
        )
        own, enemy = battle.forces[OWN], battle.forces[ENEMY]
        return Reckoning(
            own,
            enemy,
            _loss(rules, own, given["loss"], given["scale"]),
            _loss(rules, enemy, given["enemy_loss"], given["enemy_scale"]),
            with_delays(rules, battle, OWN, chances(rules, battle, OWN)),
            is_walkover(rules, battle),
        )


def columns(rules: Rules) -> list[Odds]:
    """The odds that head the table, from worst to best."""
    ratios = range(1, rules.best_odds + 1)
    return [Odds(1, n) for n in reversed(ratios[1:])] + [Odds(n, 1) for n in ratios]


def table(rules: Rules, reckoning: Reckoning | None = None) -> list[Row]:
    """The whole of B6, with the two cells that a reckoning was read from."""
    own = enemy = None
    if reckoning:
        own = reckoning.own.posture, reckoning.enemy.posture, reckoning.own.odds
        enemy = reckoning.enemy.posture, reckoning.own.posture, reckoning.enemy.odds

    def cell(*place: Any) -> Cell:
        return Cell(multiplier_of(rules, *place), place == own, place == enemy)

    return [
        Row(posture, against, [cell(posture, against, odds) for odds in columns(rules)])
        for posture, faced in rules.calculator.items()
        for against in faced
    ]


def attackers_chances(rules: Rules) -> list[tuple[Posture, Posture, list[Chances]]]:
    """For each kind of attack and each column of the table, at exactly those odds."""
    return [
        (
            own,
            enemy,
            [chances(rules, _battle(rules, (own, enemy), at), OWN) for at in columns(rules)],
        )
        for own in (Posture.HASTY_ATTACK, Posture.DELIBERATE_ATTACK, Posture.CONTACT)
        for enemy in rules.calculator[own]
    ]


def _battle(
    rules: Rules, postures: tuple[Posture, Posture], strengths: tuple[float, float]
) -> Battle:
    """A battle with no place and no units. Each pair has the reader's first."""

    def force(own: int, enemy: int) -> Force:
        odds = odds_of(rules, strengths[own], strengths[enemy])
        multiplier = multiplier_of(rules, postures[own], postures[enemy], odds)
        return Force((), (), strengths[own], postures[own], odds, multiplier)

    engagement = Engagement.MEETING if Posture.CONTACT in postures else Engagement.ASSAULT
    return Battle(engagement, (), {OWN: force(0, 1), ENEMY: force(1, 0)}, {})


def _loss(rules: Rules, force: Force, lost: int | None, scale: int | None) -> Loss | None:
    if lost is None:
        return None
    fielded = {OWN: TacticalForce(scale or rules.tactical.scale, {})}
    result = at_standard_scale(rules, fielded, Result(None, {OWN: {"any type": lost}}))
    scaled = sum(result.losses[OWN].values())
    return Loss(lost, scaled, scaled * force.multiplier)
