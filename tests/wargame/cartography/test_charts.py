from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wargame.cartography.charts import Benchmark, Chart, abbreviated, draw_chart, grid_levels
from wargame.rulebook.sides import Side


def drawn(red, blue, last_turn=4, **more):
    return fromstring(draw_chart(Chart({Side.RED: red, Side.BLUE: blue}, last_turn, **more), "<&>"))


def turn_labels(svg):
    return [text.text for text in svg.findall("text[@text-anchor='middle']")]


@given(st.integers(0, 10**9))
def test_the_grid_has_a_few_levels_and_reaches_the_highest_figure(highest):
    levels = grid_levels(highest)
    assert 2 <= len(levels) <= 6
    assert levels[0] == 0
    assert levels[-1] >= highest


def test_large_figures_are_abbreviated():
    assert [abbreviated(n) for n in (0, 500, 1500, 2_000_000)] == ["0", "500", "1.5k", "2M"]


def test_a_line_runs_from_the_start_to_the_latest_turn():
    svg = drawn([100, 50], [0, 20])
    assert [line.get("points") for line in svg.iter("polyline")] == [
        "10.0,0.0 30.0,50.0",
        "10.0,100.0 30.0,80.0",
    ]
    assert turn_labels(svg) == ["Start", "1", "2", "3", "4"]


def test_the_sides_have_markers_of_different_shapes():
    red, blue = drawn([1], [2]).iter("path")
    assert red.get("d") != blue.get("d")


def test_bars_begin_at_turn_one_and_stand_on_the_axis():
    svg = drawn([100], [25], bars=True)
    bars = [(bar.get("y"), bar.get("height")) for bar in svg.iter("rect")]
    assert bars == [("0.0%", "100.00%"), ("75.0%", "25.00%")]
    assert turn_labels(svg) == ["1", "2", "3", "4"]


def test_a_benchmark_above_every_figure_stays_on_the_chart():
    svg = drawn([1], [2], benchmark=Benchmark("Needed", 10))
    assert svg.find("line[@class='plot-benchmark']").get("y1") == "0.0%"


@pytest.mark.parametrize("last_turn", [1, 12, 13, 26, 100, 999])
def test_a_long_campaign_thins_its_labels_and_markers(last_turn):
    svg = drawn([0] * (last_turn + 1), [0] * (last_turn + 1), last_turn)
    assert 2 <= len(turn_labels(svg)) <= 13
    assert len(list(svg.iter("path"))) <= 50
