"""What the balance test's page shows of its games: figures, and a map of the fighting."""

from dataclasses import dataclass
from math import sqrt

from django.utils.safestring import SafeString, mark_safe

from scenarios.checks.balance import BalanceResult
from scenarios.maps.drawing import preview
from wargame.cartography.geometry import WIDTH
from wargame.cartography.shapes import center
from wargame.computer.simulation.figures import OFTEN, Figures
from wargame.formats.json_text import parse
from wargame.rulebook.map.places import place_named
from wargame.rulebook.scenario.definition import Scenario

MOST_NAMED = 5


@dataclass(frozen=True)
class Report:
    figures: Figures
    objectives: list[tuple[str, float]]
    """Each one's place, and the share of games in which Red held it at the end."""
    idle: list[tuple[str, float]]
    """The formations that often had no battle to play, and the share of games in which they had."""
    hottest: list[tuple[str, float]]
    """The places with the most battles, and how many a game."""
    map: SafeString | None
    """None while the test runs, since it would be drawn again after every slice."""


def report_on(result: BalanceResult | None) -> Report | None:
    if not (result and (figures := result.figures) and (scenario := result.scenario)):
        return None
    hottest = sorted(figures.fighting.items(), key=lambda each: -each[1])[:MOST_NAMED]
    return Report(
        figures,
        [(scenario.place(place_named(hex)), share) for hex, share in figures.objectives.items()],
        [(scenario.formation_names[id], n) for id, n in figures.engaged.items() if n < OFTEN],
        [(scenario.place(place_named(hex)), battles) for hex, battles in hottest],
        None if result.running else _map(result.trial.draft.current.text, scenario, figures),
    )


def _map(text: str, scenario: Scenario, figures: Figures) -> SafeString:
    """Each disc's area is in proportion to the battles in its hex."""
    most, discs = max(figures.fighting.values(), default=1), []
    for hex, battles in figures.fighting.items():
        x, y = center(scenario.opening.board, place_named(hex))
        discs.append(f'<circle cx="{x}" cy="{y}" r="{WIDTH * 0.7 * sqrt(battles / most):.0f}"/>')
    drawing = preview(parse(text)).removesuffix("</svg>")
    return mark_safe(f'{drawing}<g class="fighting">{"".join(discs)}</g></svg>')
