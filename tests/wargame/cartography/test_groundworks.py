from dataclasses import replace

from wargame.cartography.overlays.groundworks import groundworks
from wargame.formats.library import shipped_scenario
from wargame.rulebook.map.places import area_named
from wargame.rulebook.options.konrad.engineering.fieldworks import Engineered


def test_a_new_road_is_drawn_to_each_neighbor_that_it_joins():
    opening = shipped_scenario("operation-konrad").opening
    built = replace(opening, states={Engineered: Engineered(roads=(area_named("Dág"),))})
    assert groundworks(opening.board) == ""
    assert groundworks(built.board).count('class="road"') == 4
