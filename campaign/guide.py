"""What the players' guide says that depends on the scenario and takes working out."""

from collections.abc import Iterable
from datetime import timedelta
from functools import lru_cache
from math import exp
from typing import Any

from campaign import reckoning
from wargame.cartography.diagrams import diagrams
from wargame.rulebook import no_shows, picks
from wargame.rulebook.forces import Kind, Side
from wargame.rulebook.narration import joined
from wargame.rulebook.scenario import Scenario
from wargame.rulebook.week import LEEWAY, SHORTEST_STAGE, Week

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
    "prices": ("P", "Prices and stand-ins"),
    "honor": ("", "The honor code"),
    "glossary": ("", "Glossary"),
    "about": ("", "About these rules"),
}
"""Each part's letter and title, by the name of its template and its anchor."""

KINDS = {
    Kind.DIVISION: "Division",
    Kind.BRIGADE: "Brigade",
    Kind.ACR: "ACR",
    Kind.RECON: "Recon unit",
    Kind.HQ: "HQ",
}
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
HOUR, MINUTE = timedelta(hours=1), timedelta(minutes=1)


@lru_cache(maxsize=32)
def particulars(scenario: Scenario) -> dict[str, Any]:
    rules, week, opening = scenario.rules, scenario.week, scenario.opening
    kinds, model = rules.kinds, rules.auto_resolver
    return {
        "parts": PARTS,
        "rules": rules,
        "week": week,
        "victory": scenario.victory,
        "red": scenario.side_names[Side.RED],
        "blue": scenario.side_names[Side.BLUE],
        "surprised": scenario.side_names[opening.surprised] if opening.surprised else None,
        "diagrams": diagrams(scenario),
        "kinds": [(name, kind is not Kind.HQ, kinds[kind]) for kind, name in KINDS.items()],
        "diggers": _plurals(kind for kind in Kind if kinds[kind].digs),
        "payers": _plurals(k for k in Kind if kinds[k].pays_to_attack and k is not Kind.HQ),
        "column_strength": _percent(rules.column_strength),
        "orders_due": _due(week, week.orders_day),
        "results_due": _due(week, week.results_day),
        "shortest_stage": SHORTEST_STAGE // HOUR,
        "leeway": LEEWAY // MINUTE,
        "longest_pick": picks.LONGEST_PICK // HOUR,
        "picking_share": f"{picks.SHARE_OF_THE_STAGE:.0%}",
        "proposal_notice": no_shows.PROPOSAL_NOTICE // HOUR,
        "mission_notice": no_shows.MISSION_NOTICE // HOUR,
        "answer_notice": no_shows.ANSWER_NOTICE // HOUR,
        "slot_notice": no_shows.SLOT_NOTICE // HOUR,
        "time_to_contest": no_shows.TIME_TO_CONTEST // HOUR,
        "time_in_post": no_shows.TIME_IN_POST // HOUR,
        "claim_from": no_shows.CLAIM_FROM // MINUTE,
        "claim_until": no_shows.CLAIM_UNTIL // HOUR,
        "columns": reckoning.columns(rules),
        "table": reckoning.table(rules),
        "attackers_chances": reckoning.attackers_chances(rules),
        "usual_luck": exp(model.luck),
        "attrition": _percent(model.attrition),
        "friction": _percent(model.friction),
        "prices": {
            item: rules.equipment[item]
            for item in scenario.rules.dearest_first(dict.fromkeys(rules.equipment, 0))
        },
    }


def _plurals(kinds: Iterable[Kind]) -> str:
    """Such as "divisions, brigades and ACRs"."""
    names = (KINDS[kind] for kind in kinds)
    return joined([f"{name if name.isupper() else name.lower()}s" for name in names])


def _percent(share: float) -> str:
    return f"{share * 100:g}%"


def _due(week: Week, day: int) -> str:
    """Such as "midnight at the end of Tuesday". Only a turn of a week keeps to the weekdays."""
    name = WEEKDAYS[day - 1] if week.days == len(WEEKDAYS) else f"day {day}"
    return f"midnight at the end of {name}" if week.hour == 24 else f"{week.hour:02}:00 on {name}"
