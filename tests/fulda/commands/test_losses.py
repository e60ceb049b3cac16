import json

import pytest

from fulda.cli import main
from tests.wargame.tactical.losses.logs import debrief, event, happened, tacview, thing, unit


@pytest.fixture
def losses(tmp_path, capsys):
    def run(text, *options):
        (path := tmp_path / "file").write_text(text, encoding="utf-8")
        status = main(["losses", str(path), *options])
        printed = capsys.readouterr()
        return status, json.loads(printed.out) if printed.out else printed.err

    return run


def test_it_prints_each_sides_losses_by_the_files_own_names(losses):
    status, printed = losses(
        debrief(
            event("kill", unit(1, "M-60", 2, "Jo"), unit(2, "BTR-80")),
            event("crash", unit(3, "AH-1W", 2)),
        )
    )
    assert (status, printed["destroyed"]) == (0, {"red": {"BTR-80": 1}, "blue": {}})
    assert printed["crashed"] == {"red": {}, "blue": {"AH-1W": 1}}
    assert printed["players"] == [{"name": "Jo", "side": "blue", "kills": 1, "losses": 0}]


def test_a_third_side_is_listed_until_an_option_places_it(losses):
    text = tacview(happened(thing(1, "MiG-29", "DPRK")), happened(thing(2, "F-16", "NATO")))
    assert losses(text)[1]["other_sides"] == {"DPRK": {"MiG-29": 1}}
    placed = losses(text, "--side", "dprk=Red")[1]
    assert placed["destroyed"] == {"red": {"MiG-29": 1}, "blue": {"F-16": 1}}


def test_what_is_not_understood_is_refused_with_the_option_that_settles_it(losses):
    text, column = "Type,Ausfälle\nT-72,2", ("--column", "Ausfälle=lost")
    for options, advice in [
        ((), '--column "ausfälle=X"'),
        (("--column", "Ausfälle=gone"), "where X is one of type, side, lost"),
        (column, "does not say whose the losses are"),
    ]:
        status, printed = losses(text, *options)
        assert status == 2
        assert advice in printed
    assert losses(text, *column, "--side", "=red")[1]["destroyed"]["red"] == {"T-72": 2}


def test_a_bad_or_missing_file_gets_its_cause_and_status_2(losses, tmp_path):
    assert losses("") == (2, f"{tmp_path / 'file'}: is empty\n")
    assert main(["losses", str(tmp_path / "none")]) == 2
