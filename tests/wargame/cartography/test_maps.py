import struct
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from tests.wargame.boards import unit
from tests.wargame.cartography.sketches import (
    UNITS,
    after,
    drawn,
    orders,
    sketch,
    titled,
    with_class,
)
from tests.wargame.formats import samples
from tests.wargame.random_turns import played_turn
from wargame.cartography import legend
from wargame.cartography.maps import counter, draw_excerpt, draw_ground, draw_map, draw_png
from wargame.formats.library import shipped_ids, shipped_scenario
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.forces.units import Insignia
from wargame.rulebook.map.geography import Course, Geography, Region, Town, TownSize
from wargame.rulebook.map.hex_grid import HexGrid
from wargame.rulebook.map.places import hex_named
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved

SCENARIO = sketch()
OPENING = Moved(SCENARIO.opening)
D4 = hex_named("D4")
HOSTILE = "\"'><script>alert(1)</script>&\x00"


def arrow_kinds(root):
    return sorted(each.get("class").split()[1] for each in with_class(root, "arrow"))


def test_every_unit_on_the_map_has_a_counter_that_names_its_hex():
    counters = {
        c.get("data-unit"): c.get("data-hex") for c in with_class(drawn(SCENARIO), "counter")
    }
    assert counters == {id: given["hex"] for id, given in UNITS.items()}


def test_a_counter_tells_its_name_side_place_and_strength():
    (brigade,) = titled(drawn(SCENARIO), "Unit b1, Blue, D4, 50% strength")
    assert "h22v" in with_class(brigade, "strength")[0].get("d")


def test_a_stack_shows_its_count_and_has_its_largest_unit_on_top():
    (stack,) = (s for s in with_class(drawn(SCENARIO), "stack") if with_class(s, "count"))
    assert "".join(with_class(stack, "count")[0].itertext()) == "2"
    assert with_class(stack, "counter")[-1].get("data-unit") == "r1"


def test_the_sides_differ_in_shape():
    blue, red = (counter(SCENARIO, SCENARIO.opening.units[id]) for id in ("b1", "r1"))
    cards = {with_class(ElementTree.fromstring(svg), "card")[0].get("d") for svg in (blue, red)}
    assert len(cards) == 2


def test_a_unit_off_the_map_still_has_a_counter_for_lists():
    lost = SCENARIO.opening.units["b1"]._replace(hex=None, equipment={})
    assert 'aria-label="Unit b1, Blue, 0% strength"' in counter(SCENARIO, lost)


@pytest.mark.parametrize("level", [1, 2])
def test_works_show_one_tool_for_each_level(level):
    position = replace(SCENARIO.opening, works={D4: level})
    (works,) = titled(drawn(SCENARIO, Moved(position)), f"Works, level {level}")
    assert len(works.findall("path")) == level


def test_orders_are_drawn_as_the_rules_read_them():
    plans = orders(r1="move W", r2="move E", r3="support SW", r4="move W W")
    assert arrow_kinds(drawn(SCENARIO, orders=plans)) == ["attack", "move", "road", "support"]


def test_two_steps_off_the_road_are_drawn_as_one():
    assert arrow_kinds(drawn(SCENARIO, orders=orders(r1="move E E"))) == ["move"]


def test_a_refused_order_gets_a_mark_and_no_arrow():
    root = drawn(SCENARIO, orders=orders(r3="support E"))
    assert titled(root, "This order will not be carried out")
    assert not arrow_kinds(root)


def test_digging_and_replacing_are_marked():
    root = drawn(SCENARIO, orders=orders(r1="dig", r4="replace"))
    assert titled(root, "Ordered to dig in")
    assert titled(root, "Ordered to take replacements")


def test_pending_orders_are_not_drawn_unless_they_are_asked_for():
    moved, _ = after(SCENARIO, r1="dig")
    assert not titled(drawn(SCENARIO, moved), "Ordered to dig in")


def test_a_battle_has_its_arrows_and_a_marker_that_links_to_it():
    moved, _ = after(SCENARIO, r1="move W", r2="move W", r3="support SW")
    root = drawn(SCENARIO, moved, battle_urls={D4: "/battles/7/"})
    assert [a.get("href") for a in titled(root, "Battle at D4 (Fulda)")] == ["/battles/7/"]
    assert arrow_kinds(root) == ["attack", "support"]


def test_last_turns_moves_leave_trails():
    moved, events = after(SCENARIO, r4="move W W")
    assert arrow_kinds(drawn(SCENARIO, moved, trails=events)) == ["trail"]


def test_the_supply_overlay_shows_who_is_cut_off_and_where():
    scenario = sketch(UNITS | {"b2": unit("brigade", "F6")})
    assert not titled(drawn(scenario), "Cut off")
    root = drawn(scenario, supply=True)
    assert len(titled(root, "Cut off")) == len(titled(root, "The supply line breaks here")) == 1


def test_of_two_names_that_would_collide_from_afar_the_objective_is_kept():
    towns = [
        {"name": "Frankfurt am Main", "hex": "C4", "size": "city"},
        {"name": "Bad Hersfeld", "hex": "D4", "size": "village"},
    ]
    root = drawn(sketch(geography={"towns": towns}))
    assert [each.text for each in with_class(root, "far")] == ["Bad Hersfeld"]


def test_an_excerpt_leaves_out_distant_counters():
    root = ElementTree.fromstring(draw_excerpt(SCENARIO, OPENING, [D4], ground_url="/g"))
    shown = {each.get("data-unit") for each in with_class(root, "counter")}
    assert "r1" in shown
    assert "r4" not in shown


def test_inline_drawings_have_no_ids_and_no_styles():
    moved, events = after(SCENARIO, r1="move W", r4="move W")
    for each in drawn(SCENARIO, moved, trails=events, supply=True).iter():
        assert each.tag != "style"
        assert not {"id", "style"} & each.attrib.keys()


def test_hostile_names_stay_text():
    river = Course(HOSTILE, tuple((hex_named(f"{c}6"), hex_named(f"{c}7")) for c in "BCD"))
    scenario = replace(
        SCENARIO,
        title=HOSTILE,
        side_names=dict.fromkeys(Side, HOSTILE),
        insignia=dict.fromkeys(UNITS, Insignia(HOSTILE, HOSTILE, "armor", "army")),
        opening=replace(
            SCENARIO.opening,
            board=replace(
                SCENARIO.opening.board,
                roads={HOSTILE: SCENARIO.opening.board.roads["A4"]},
                geography=Geography(
                    towns=(Town(HOSTILE, D4, TownSize.CITY),),
                    rivers=(river,),
                    regions=(Region(HOSTILE, D4),),
                ),
            ),
        ),
    )
    moved, _ = after(scenario, r1="move W")
    for svg in (
        draw_ground(scenario),
        draw_map(scenario, moved, ground_url=HOSTILE, battle_urls={D4: HOSTILE}),
        draw_excerpt(scenario, moved, [D4], ground_url=HOSTILE),
        counter(scenario, moved.position.units["b1"]),
    ):
        assert "<script" not in svg
        ElementTree.fromstring(svg)
    assert draw_png(scenario, moved, caption=HOSTILE).startswith(b"\x89PNG")


def test_the_png_has_its_lettering_without_any_system_font():
    one, other = (draw_png(SCENARIO, OPENING, caption=text) for text in ("Łódź", "Plzeň"))
    assert one != other
    assert min(struct.unpack(">II", one[16:24])) > 1000


@pytest.mark.parametrize("id", shipped_ids())
def test_every_shipped_scenario_can_be_drawn(id):
    scenario = shipped_scenario(id)
    ElementTree.fromstring(draw_ground(scenario))
    picture, graph = drawn(scenario, supply=True), scenario.opening.board.graph
    if isinstance(graph, HexGrid):
        assert [each.text for each in with_class(picture, "hex-names")[0]] == list(map(str, graph))
    else:
        assert set(map(str, graph)) <= set(picture.itertext())


@pytest.mark.parametrize("seed", range(40))
def test_any_turn_can_be_drawn(seed):
    played = played_turn(seed)
    insignia = dict.fromkeys(played.before.units, SCENARIO.insignia["b1"])
    scenario = replace(SCENARIO, rules=played.rules, opening=played.before, insignia=insignia)
    ElementTree.fromstring(draw_ground(scenario))
    drawn(scenario, orders=played.orders, supply=True)
    drawn(scenario, played.moved, orders=played.moved.pending, supply=True)
    drawn(scenario, Moved(played.after), trails=played.events, supply=True)


def test_the_legend_lists_only_the_arms_and_terrain_that_the_scenario_has():
    document = samples.SCENARIO | {"names": {"terrain": {"forest": "pines"}}}
    sections = legend.sections(read_scenario(document))
    forces, land = ([meaning for _, meaning in sections[key]] for key in ("Forces", "Terrain"))
    assert forces[:5] == ["Red", "NATO", "Armor", "Headquarters", "Bar: strength left"]
    assert land[:3] == ["hills", "pines", "Water"]
