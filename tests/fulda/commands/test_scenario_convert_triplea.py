import json

import pytest

from fulda.cli import main
from tests.wargame.formats.imports.triplea.games import THIRD, game, setting, zipped


@pytest.fixture
def convert(tmp_path, capsys):
    settings = [setting(f"House rule {number}") for number in range(300)]
    games = {"a.xml": game(), "b.xml": game("Three Crowns", **THIRD, propertyList=settings)}
    (tmp_path / "map.zip").write_bytes(zipped(games))

    def run(*options):
        status = main(["scenario", "convert", str(tmp_path / "map.zip"), *options])
        return status, *capsys.readouterr()

    return run


def test_the_chosen_game_is_printed_and_all_that_was_not_taken_goes_to_standard_error(convert):
    status, out, err = convert("--game", "Three Crowns", "--alliance", "guild=Red")
    assert (status, json.loads(out)["id"]) == (0, "three-crowns")
    assert "note: Red (League and Guild): Marl, Vale." in err
    assert "give --alliance NAME=red, blue or neutral" in err
    assert "map.zip: not taken: Properties\n    House rule 0 = true\n" in err
    assert err.count("House rule") == 300


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--game", "Three Crown"], "unknown game 'Three Crown'; did you mean 'Three Crowns'?"),
        (["--alliance", "Crown=red"], "is only for a game with more than two alliances"),
        (["--game", "Three Crowns", "--alliance", "Gild=red"], "unknown alliance 'Gild'"),
        (["--game", "Three Crowns", "--alliance", "Guild=green"], "unknown side 'green'"),
    ],
)
def test_an_answer_that_fits_no_question_is_refused(convert, options, cause):
    status, out, err = convert(*options)
    assert (status, out) == (2, "")
    assert cause in err
