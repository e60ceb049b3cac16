import json
import os
import subprocess
import sys

import pytest

from fulda.cli import main
from tests.wargame.formats.samples import SCENARIO
from wargame.formats.library import shipped_ids

LISTS_ITS_IMPORTS = (
    "import sys; from fulda.cli import main; main(); print(*sys.modules, file=sys.stderr)"
)


def test_it_shows_progress_and_prints_win_rates_length_and_losses(capsys):
    assert main(["simulate", "fulda-gap", "--games", "2", "--seed", "7", "--blue", "random"]) == 0
    printed = capsys.readouterr()
    assert printed.err.splitlines() == ["Played 1 of 2", "Played 2 of 2"]
    assert "Warsaw Pact (red, computer): won 2 (100%); lost on average " in printed.out
    assert "NATO (blue, random): won 0 (0%)" in printed.out
    assert "Warsaw Pact needs " in printed.out
    assert "Length: 10 turns" in printed.out


def figures(capsys, *options):
    assert main(["simulate", "fulda-gap", "--games", "3", "--json", *options]) == 0
    return json.loads(capsys.readouterr().out)


def test_json_has_the_figures_and_they_are_the_same_on_any_number_of_cores(capsys, monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    found = figures(capsys, "--red", "easy", "--blue", "easy")
    assert found["wins"]["red"] + found["wins"]["blue"] == found["games"] == 3
    assert 0 < found["unspent"] < 1
    assert 0 < found["lopsided"] < 1
    monkeypatch.setattr(os, "cpu_count", lambda: 1)
    assert figures(capsys, "--red", "easy", "--blue", "easy") == found


def test_the_recommended_rules_score_by_turn(capsys):
    assert main(["simulate", "fulda-gap", "--games", "1", "--rules", "recommended"]) == 0
    assert "victory points from 9 objectives" in capsys.readouterr().out


def test_it_plays_a_scenario_file(tmp_path, capsys):
    (path := tmp_path / "own.json").write_text(json.dumps(SCENARIO))
    assert main(["simulate", str(path), "--games", "1"]) == 0
    assert "Length: 4 turns" in capsys.readouterr().out


def test_an_unknown_scenario_is_answered_with_the_shipped_ones(capsys):
    assert main(["simulate", "fulda-gulch"]) == 2
    assert capsys.readouterr().err == (
        f"fulda-gulch: is neither a file nor a shipped scenario ({', '.join(shipped_ids())})\n"
    )


def test_a_bad_file_is_answered_with_the_field_at_fault(tmp_path, capsys):
    (path := tmp_path / "own.json").write_text(json.dumps(SCENARIO | {"victory": {}}))
    assert main(["simulate", str(path)]) == 2
    assert "victory.last_turn" in capsys.readouterr().err


@pytest.mark.parametrize(
    "option", ["--games=0", "--games=-3", "--games=many", "--red=human", "--rules=house"]
)
def test_a_bad_option_is_named(option, capsys):
    with pytest.raises(SystemExit) as stopped:
        main(["simulate", "fulda-gap", option])
    assert stopped.value.code == 2
    assert f"argument {option.split('=')[0]}" in capsys.readouterr().err


def test_every_process_prints_the_same_for_a_seed_and_starts_no_django(pytestconfig):
    first, second = (
        subprocess.run(
            [sys.executable, "-c", LISTS_ITS_IMPORTS, "simulate", "fulda-gap", "--games", "1"],
            capture_output=True,
            text=True,
            cwd=pytestconfig.rootpath,
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
            timeout=60,
            check=True,
        )
        for hash_seed in "12"
    )
    assert first.stdout == second.stdout != ""
    assert set(first.stderr.split()) & {"wargame", "django", "celery"} == {"wargame"}
