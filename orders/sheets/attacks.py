"""What a sheet foresees of each attack."""

from dataclasses import dataclass

from wargame.rulebook.combat.resolver import resolver_of
from wargame.rulebook.combat.tactical import is_walkover
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.options.battles.delay import Prospects, prospects
from wargame.rulebook.options.konrad.sectors import Contested, Sectors
from wargame.rulebook.planning.forecast import Forecast, senders
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle, Force
from wargame.rulebook.state.table import Table


@dataclass(frozen=True)
class AttackForecast:
    """An attack, if the enemy stays where it is."""

    battle: Battle
    side: Side
    own: Force
    enemy: Force
    terms: str
    """Its odds as the resolver has them, such as "at 2:1"."""
    chances: Prospects
    walkover: bool
    day: int
    """Of the battle, where one can go on from day to day."""
    outlasting: list[str]
    """The defenders that could hold on after a defeat (SE3)."""


def attack_by(scenario: Scenario, forecast: Forecast, unit: Unit) -> AttackForecast | None:
    rules, position, side = scenario.rules, forecast.position, unit.side
    battles = forecast.of(unit.formation).battles
    battle = next((b for b in battles if unit.id in senders(position, b)), None)
    if battle is None:
        return None
    enemy, sectors = battle.forces[side.enemy], rules.option(Sectors)
    return AttackForecast(
        battle,
        side,
        battle.forces[side],
        enemy,
        resolver_of(rules).terms_foreseen(rules, forecast.moved.position, battle, side),
        prospects(rules, forecast.moved.position, battle, side),
        is_walkover(rules, battle),
        position.state(Contested).days.get(battle.hex, 0) + 1,
        sectors.able_to_hold(Table(rules, position), enemy) if sectors else [],
    )
