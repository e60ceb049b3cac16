import pytest

from wargame.formats.library import shipped_file, shipped_ids
from wargame.formats.scenario.presets import Preset, with_preset
from wargame.formats.scenario.scenario_file import read_scenario

ADDED = {"fog", "terrain_defense", "support", "delay", "scoring"}


@pytest.mark.parametrize("id", shipped_ids())
def test_recommended_adds_its_options_and_keeps_the_scenarios_own_with_their_numbers(id):
    document = shipped_file(id)
    assert with_preset(document, Preset.ORIGINAL) == shipped_file(id)
    own = read_scenario(document).rules.options
    options = read_scenario(with_preset(document, Preset.RECOMMENDED)).rules.options
    assert all(option in options for option in own)
    names = {option.name for option in options}
    assert names >= ({"fog", "scoring"} if "industry" in names else ADDED)


def test_support_is_priced_on_the_scenarios_own_scale():
    document = shipped_file("fulda-gap") | {"rules": {"asset_price": 10}}
    prices = with_preset(document, Preset.RECOMMENDED)["rules"]["options"]["support"]["prices"]
    assert prices == {"artillery": 4, "mines": 3, "helicopters": 7, "air_strikes": 7}


def test_a_war_of_loose_pieces_is_recommended_only_fog_and_scoring():
    document = shipped_file("world-1941")
    options = with_preset(document, Preset.RECOMMENDED)["rules"]["options"]
    assert options.keys() - document["rules"]["options"].keys() == {"fog", "scoring"}
