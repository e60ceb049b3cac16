"""`fulda scenario generate`."""

import json
import random

import pytest

from fulda.cli import main
from fulda.commands import scenario_generate
from wargame.atlas.gazetteer import gazetteer
from wargame.catalogs.catalog import ERAS
from wargame.formats.scenario.checking import check


@pytest.fixture
def generated(capsys):
    def generated(*arguments):
        assert main(["scenario", "generate", *arguments]) == 0
        return json.loads(capsys.readouterr().out)

    return generated


@pytest.mark.parametrize("shape", [[], ["--areas"]])
def test_a_generated_scenario_passes_the_check_and_plays(shape, generated, tmp_path):
    size = ["--km", "15", "--columns", "12", "--rows", "10"]
    document = generated("Suwalki", *size, "--red", "RU,BY", "--blue", "PL,LT", *shape)
    assert ("areas" in document["map"]) == bool(shape)
    assert not check(document)
    (file := tmp_path / "gap.json").write_text(json.dumps(document))
    assert main(["simulate", str(file), "--games", "1"]) == 0


def test_a_southern_latitude_is_not_taken_for_an_option(generated):
    assert generated("--km", "5", "-33.9,151.2", "--flat")["title"] == "Sydney"


def test_every_era_can_be_asked_for():
    assert scenario_generate.ERAS == ERAS


@pytest.mark.parametrize("seed", range(30))
def test_any_real_town_gives_a_scenario_with_no_warning(seed, generated):
    dice, towns = random.Random(seed), gazetteer()
    country = dice.choice(sorted(set(towns.country.tolist())))
    town = towns.location(dice.choice((towns.country == country).nonzero()[0].tolist()))
    shape, km = [[], ["--flat"], ["--areas"]][seed % 3], dice.choice(["5", "10", "25", "60", "100"])
    options = ["--km", km, "--columns", "20", "--rows", "14", "--era", dice.choice(ERAS)]
    assert not check(generated(town.label, *options, *shape))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["Springfield"], "\n  Springfield, Illinois, US\n"),
        (["30,-40"], "open sea"),
        (["Fulda", "--blue", "PL"], "Poland (PL) is not on this map"),
        (["Fulda", "--km", "4"], "from 5 to 100"),
        (["\x1b[2Jnowhere"], "no town called ?[2Jnowhere"),
    ],
)
def test_bad_input_prints_no_scenario_and_exits_with_2(arguments, words, capsys):
    assert main(["scenario", "generate", *arguments]) == 2
    printed = capsys.readouterr()
    assert not printed.out
    assert words in printed.err
