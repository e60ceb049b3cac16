"""Luck and losses in the air war."""

from collections.abc import Iterable
from dataclasses import replace

from wargame.rulebook.forces.units import Domain, pooled
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.theater.air.missions import Skies
from wargame.rulebook.options.theater.air.numbers import AirNumbers
from wargame.rulebook.options.theater.air.words import DISRUPTED
from wargame.rulebook.options.theater.sea.navies import Navies
from wargame.rulebook.options.theater.sea.numbers import SeaNumbers
from wargame.rulebook.options.theater.sea.transport.cargo import shed_cargo
from wargame.rulebook.state.dice import NO_DICE
from wargame.rulebook.state.events import What, Why
from wargame.rulebook.state.table import Table
from wargame.rulebook.steps.losses import destroy


def roll(table: Table, rule: str, *subject: object) -> float:
    """A forecast has no dice, and so gets the middle of their range."""
    return 0.5 if table.dice == NO_DICE else table.dice.roll(rule, table.start.turn, *subject)


def luck(air: AirNumbers, table: Table, rule: str, *subject: object) -> float:
    """A factor whose mean is 1."""
    return 1 + (2 * roll(table, rule, *subject) - 1) * air.luck_percent / 100


def lose_share(table: Table, id: str, share: float, rule: str, cause: str, to: Place) -> None:
    """Dice settle each fraction of a piece. A land unit never loses its last one."""
    unit, lost = table.units[id], {}
    for item, count in unit.equipment.items():
        fraction = roll(table, rule, cause, id, item)
        if taken := min(count, int(count * share + fraction)):
            lost[item] = -taken
    left = {item: n for item, n in pooled([unit.equipment, lost]).items() if n}
    if lost and (left or not unit.on_land):
        table.note(What.OPTIONAL, rule, unit, to=to, cause=cause, equipment=lost)
        if unit.domain is Domain.SEA and (sea := table.rules.option(SeaNumbers)):
            shed_cargo(Navies(sea, table), unit, left, rule)
        table.change(id, equipment=left)
        if not left:
            destroy(table, id, rule, Why.WIPED_OUT)


def disrupt(air: AirNumbers, table: Table, ids: Iterable[str], percent: int, rule: str) -> None:
    skies = table.state(Skies)
    disrupted = dict(skies.disrupted)
    for id in ids:
        was = disrupted.get(id, 0)
        if (now := min(was + percent, air.most_disrupted)) > was:
            disrupted[id] = now
            table.note(What.OPTIONAL, rule, table.units[id], cause=DISRUPTED, number=now)
    table.keep(replace(skies, disrupted=disrupted))
