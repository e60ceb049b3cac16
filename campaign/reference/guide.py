"""What the players' guide says that depends on the scenario and takes working out."""

import re
from collections.abc import Iterable
from functools import lru_cache
from math import exp
from typing import Any

from campaign.reference import calculator
from wargame.cartography.diagrams.guide import diagrams
from wargame.rulebook.combat.resolver import resolver_of
from wargame.rulebook.forces.units import HQ, Domain, Kind, reinforcements
from wargame.rulebook.map.hex_grid import HexGrid
from wargame.rulebook.narration.sentences import joined
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.schedule.periods import HOUR, MINUTE
from wargame.rulebook.schedule.week import LEEWAY, SHORTEST_STAGE, Week
from wargame.rulebook.sides import Side

PARTS = {
    "board": ("G", "The map and the forces"),
    "orders": ("O", "Orders"),
    "movement": ("M", "Movement"),
    "battles": ("B", "Battles"),
    "results": ("R", "Results"),
    "logistics": ("L", "The end of the turn"),
    "victory": ("V", "Victory"),
    "week": ("W", "Deadlines and duties"),
    "tactical": ("T", "The tactical battle"),
    "honors": ("", "Streamers and titles"),
    "auto-resolver": ("", "The auto-resolver"),
    "prices": ("P", "Prices"),
    "honor": ("", "The honor code"),
    "glossary": ("", "Glossary"),
    "about": ("", "About these rules"),
}
"""Each part's letter and title, by the name of its template and its anchor."""

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


@lru_cache(maxsize=32)
def particulars(scenario: Scenario) -> dict[str, Any]:
    rules, week, opening = scenario.rules, scenario.week, scenario.opening
    kinds, model = rules.kinds, rules.auto_resolver
    grid = opening.board.graph
    return {
        **scenario.terms.words,
        "parts": PARTS,
        "rules": rules,
        "replaced": {option.slot for option in rules.options},
        "resolver": resolver_of(rules),
        "week": week,
        "victory": scenario.victory,
        "red": scenario.side_names[Side.RED],
        "blue": scenario.side_names[Side.BLUE],
        "surprised": scenario.side_names[opening.surprised] if opening.surprised else None,
        "diagrams": diagrams(scenario),
        "kinds": [(name, kind != HQ, kinds[kind]) for kind, name in scenario.names.kinds.items()],
        "has_craft": any(kind.domain is not Domain.LAND for kind in kinds.values()),
        "diggers": _plurals(scenario, (kind for kind in kinds if kinds[kind].digs)),
        "payers": _plurals(scenario, (k for k in kinds if kinds[k].pays_to_attack and k != HQ)),
        "column_strength": _percent(rules.column_strength),
        "orders_due": _due(week, week.orders_day),
        "results_due": _due(week, week.results_day),
        "shortest_stage": SHORTEST_STAGE // HOUR,
        "leeway": LEEWAY // MINUTE,
        "periods": scenario.periods,
        "stand_ins": any(each.stand_in for each in rules.equipment.values()),
        "game": scenario.game,
        "directions": joined(list(grid.directions)) if isinstance(grid, HexGrid) else "",
        "restricted": any(
            each.domain is Domain.LAND and not (each.moves and each.assaults)
            for each in kinds.values()
        ),
        "reinforcements": reinforcements(opening.units.values()),
        "columns": calculator.columns(rules),
        "table": calculator.table(rules),
        "attackers_chances": calculator.attackers_chances(rules),
        "usual_luck": exp(model.luck),
        "attrition": _percent(model.attrition),
        "friction": _percent(model.friction),
        "prices": {
            item: rules.equipment[item]
            for item in scenario.rules.dearest_first(dict.fromkeys(rules.equipment, 0))
        },
    }


def _plurals(scenario: Scenario, kinds: Iterable[Kind]) -> str:
    """Such as "divisions and brigades"."""
    return joined([_plural(scenario.names.kinds[kind]) for kind in kinds])


def _plural(noun: str) -> str:
    if re.search("[^aeiou]y$", noun):
        return f"{noun[:-1]}ies"
    return f"{noun}es" if noun.endswith(("s", "x", "ch", "sh")) else f"{noun}s"


def _percent(share: float) -> str:
    return f"{share * 100:g}%"


def _due(week: Week, day: int) -> str:
    """Such as "midnight at the end of Tuesday". Only a turn of a week keeps to the weekdays."""
    name = WEEKDAYS[day - 1] if week.days == len(WEEKDAYS) else f"day {day}"
    return f"midnight at the end of {name}" if week.hour == 24 else f"{week.hour:02}:00 on {name}"
