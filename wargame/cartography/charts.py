"""Charts of a figure for each side, turn by turn.

A chart has no size or colors of its own. Places in it are percentages, so it fills any box while
its lettering stays the size that the stylesheet gives it. Its labels lie outside that box.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil

from wargame.cartography.svg import escape
from wargame.rulebook.sides import Side

MOST_GRID_STEPS = 5
MOST_TURN_LABELS = 12
MOST_MARKED_TURNS = 24
BAR = 0.34
"""A bar's width, as a share of its turn's."""

# As on the map: Red is a diamond, and Blue a rectangle.
MARKERS = {Side.RED: "M0-6l6 6-6 6-6-6z", Side.BLUE: "M-5.5-4h11v8h-11z"}


@dataclass(frozen=True, slots=True)
class Benchmark:
    """A level to measure against, drawn as a broken line."""

    name: str
    value: int


@dataclass(frozen=True, slots=True)
class Chart:
    """Lines begin at the start, which is turn 0, and bars at turn 1. Both run up to the present."""

    series: Mapping[Side, Sequence[int]]
    last_turn: int
    bars: bool = False
    benchmark: Benchmark | None = None

    @property
    def first_turn(self) -> int:
        return int(self.bars)

    def rows(self) -> list[tuple[int, tuple[int, ...]]]:
        """Each turn so far, with every side's figure."""
        return list(enumerate(zip(*self.series.values(), strict=True), self.first_turn))


def draw_chart(chart: Chart, label: str) -> str:
    values = [value for series in chart.series.values() for value in series]
    levels = grid_levels(max([*values, chart.benchmark.value if chart.benchmark else 0]))
    axes = _Axes(chart.first_turn, chart.last_turn, levels[-1])
    draw = _bars if chart.bars else _line
    plots = "".join(
        f'<g class="plot-{side}">{draw(axes, side, series)}</g>'
        for side, series in chart.series.items()
    )
    benchmark = _level(axes, chart.benchmark.value, "plot-benchmark") if chart.benchmark else ""
    return (
        f'<svg class="plot" role="img" aria-label="{escape(label)}">'
        f"{_grid(axes, levels)}{_turn_labels(axes)}{benchmark}{plots}</svg>"
    )


def grid_levels(highest: int) -> range:
    """A few round, whole numbers from zero up to the highest figure or just past it."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if step * MOST_GRID_STEPS >= highest)
    return range(0, max(highest, 1) + step, step)


def abbreviated(number: int) -> str:
    for size, letter in ((1_000_000, "M"), (1_000, "k")):
        if number >= size:
            return f"{number / size:g}{letter}"
    return str(number)


@dataclass(frozen=True, slots=True)
class _Axes:
    """Each turn has a slot of equal width, and its figures are drawn in the middle."""

    first_turn: int
    last_turn: int
    top: int

    @property
    def slot(self) -> float:
        return 100 / (self.last_turn - self.first_turn + 1)

    def x(self, turn: float) -> float:
        return round((turn - self.first_turn + 0.5) * self.slot, 2)

    def y(self, value: int) -> float:
        return round(100 - 100 * value / self.top, 2)


def _level(axes: _Axes, value: int, name: str) -> str:
    return f'<line class="{name}" x2="100%" y1="{axes.y(value)}%" y2="{axes.y(value)}%"/>'


def _grid(axes: _Axes, levels: range) -> str:
    return "".join(
        _level(axes, level, "plot-grid" if level else "plot-base")
        + f'<text x="-7" y="{axes.y(level)}%" dy=".33em" text-anchor="end">'
        + f"{abbreviated(level)}</text>"
        for level in levels
    )


def _turn_labels(axes: _Axes) -> str:
    every = grid_levels(ceil(axes.last_turn * MOST_GRID_STEPS / MOST_TURN_LABELS)).step
    return "".join(
        f'<text x="{axes.x(turn)}%" y="100%" dy="1.35em" text-anchor="middle">'
        f"{turn or 'Start'}</text>"
        for turn in range(axes.first_turn, axes.last_turn + 1)
        if turn % every == 0
    )


def _line(axes: _Axes, side: Side, series: Sequence[int]) -> str:
    points = " ".join(f"{axes.x(turn)},{axes.y(value)}" for turn, value in enumerate(series))
    line = (
        f'<svg viewBox="0 0 100 100" preserveAspectRatio="none"><polyline points="{points}"/></svg>'
    )
    every, latest = ceil(axes.last_turn / MOST_MARKED_TURNS), len(series) - 1
    return line + "".join(
        f'<svg x="{axes.x(turn)}%" y="{axes.y(value)}%">'
        f'<path d="{MARKERS[side]}">{_tooltip(turn, value)}</path></svg>'
        for turn, value in enumerate(series)
        if (latest - turn) % every == 0
    )


def _bars(axes: _Axes, side: Side, series: Sequence[int]) -> str:
    shift = -BAR - 0.02 if side is Side.RED else 0.02
    return "".join(
        f'<rect x="{axes.x(turn + shift)}%" y="{axes.y(value)}%" width="{BAR * axes.slot:.2f}%"'
        f' height="{100 - axes.y(value):.2f}%">{_tooltip(turn, value)}</rect>'
        for turn, value in enumerate(series, axes.first_turn)
    )


def _tooltip(turn: int, value: int) -> str:
    return f"<title>{f'Turn {turn}' if turn else 'Start'}: {value:,}</title>"
