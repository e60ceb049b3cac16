import json
import subprocess
import sys

import pytest

from fulda.cli import main
from tests.wargame.formats.samples import TURN, changed

LISTS_ITS_IMPORTS = """
import sys
from fulda.cli import main
status = main()
print(*sorted({name.partition(".")[0] for name in sys.modules}), file=sys.stderr)
sys.exit(status)
"""


@pytest.fixture
def saved(tmp_path):
    def save(name, document):
        path = tmp_path / name
        path.write_text(json.dumps(document), encoding="utf-8")
        return str(path)

    return save


def next_turns(output):
    return [json.loads(line)["next"]["turn"] for line in output.splitlines()]


def test_each_file_gets_one_line_of_json_in_order(saved, capsys):
    files = [saved(f"{turn}.json", TURN | {"turn": turn}) for turn in (7, 2, 4)]
    assert main(["adjudicate", *files]) == 0
    out, err = capsys.readouterr()
    assert (next_turns(out), err) == ([8, 3, 5], "")
    assert json.loads(out.splitlines()[1])["refused"] == {"b2": "no_line_to_hq"}


def test_an_answers_next_can_be_adjudicated_in_its_turn(saved, capsys):
    main(["adjudicate", saved("2.json", TURN)])
    following = json.loads(capsys.readouterr().out)["next"]
    assert main(["adjudicate", saved("3.json", following)]) == 0
    assert next_turns(capsys.readouterr().out) == [4]


def test_a_bad_file_is_named_with_its_field_and_cause_and_stops_the_run(saved, capsys):
    good, bad = saved("good.json", TURN), saved("bad.json", changed(TURN, "units[1].hex", "A1"))
    assert main(["adjudicate", good, bad, good]) == 2
    out, err = capsys.readouterr()
    assert next_turns(out) == [3]
    assert err == f"{bad}: units[1].hex: A1 is water, which no unit enters (G1)\n"


@pytest.mark.parametrize("name", ["missing.json", "."])
def test_a_file_that_cannot_be_read_is_a_bad_file(name, tmp_path, capsys):
    assert main(["adjudicate", str(tmp_path / name)]) == 2
    out, err = capsys.readouterr()
    assert out == ""
    assert err.startswith(f"{tmp_path / name}: cannot be read: ")


def test_a_flood_of_faults_is_cut_short(saved, capsys):
    bad = saved("bad.json", TURN | {"orders": {f"x{n}": {"do": "hold"} for n in range(23)}})
    assert main(["adjudicate", bad]) == 2
    lines = capsys.readouterr().err.splitlines()
    assert (len(lines), lines[-1]) == (21, f"{bad}: and 3 more")


def test_with_no_file_the_command_shows_its_usage(capsys):
    with pytest.raises(SystemExit) as stop:
        main(["adjudicate"])
    assert stop.value.code == 2
    assert "TURN.json" in capsys.readouterr().err


def test_the_command_imports_neither_django_nor_celery(saved, pytestconfig):
    command = [sys.executable, "-c", LISTS_ITS_IMPORTS, "adjudicate", saved("turn.json", TURN)]
    done = subprocess.run(
        command, capture_output=True, text=True, cwd=pytestconfig.rootpath, timeout=60
    )
    assert (done.returncode, next_turns(done.stdout)) == (0, [3])
    assert set(done.stderr.split()) & {"wargame", "django", "celery"} == {"wargame"}
