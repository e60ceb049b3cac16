"""`fulda scenario list`, `check` and `schema`."""

import json

import pytest

from fulda.cli import main
from tests.wargame.another_era import ERA
from tests.wargame.formats.samples import changed
from wargame.formats.library import shipped_ids


@pytest.fixture
def checked(tmp_path, capsys):
    def checked(text):
        (tmp_path / "era.json").write_text(text, encoding="utf-8")
        status = main(["scenario", "check", str(tmp_path / "era.json")])
        return status, "".join(capsys.readouterr()).replace(f"{tmp_path / 'era.json'}: ", "")

    return checked


def test_the_list_has_a_line_for_each_shipped_scenario_with_its_id_first(capsys):
    assert main(["scenario", "list"]) == 0
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == shipped_ids()


def test_a_shipped_scenario_is_checked_by_its_id(capsys):
    assert main(["scenario", "check", "fulda-gap"]) == 0
    assert capsys.readouterr().out == "fulda-gap: no problems, no warnings.\n"


def test_warnings_alone_do_not_fail_the_check(checked):
    assert checked(json.dumps(changed(ERA, "units[3].arrives", 9))) == (
        0,
        "warning: units[3].arrives (unit levy): Late Levy arrives after the last turn, which is 3."
        " Let it arrive sooner, or add turns.\nno problems, 1 warning.\n",
    )


def test_every_problem_is_printed_however_many_and_with_no_control_code(checked):
    status, printed = checked(json.dumps(ERA | {f"\x1b{n}": 0 for n in range(30)}))
    assert (status, printed.count("is not a known key"), "\x1b" in printed) == (2, 30, False)


def test_a_file_that_is_not_json_is_one_problem_with_its_line(checked):
    status, printed = checked('{"format": 1,\n "id" 2}')
    assert (status, printed[:27]) == (2, "problem: line 2, column 7: ")


def test_a_name_that_is_neither_says_what_there_is(capsys):
    assert main(["scenario", "check", "fulda-gip"]) == 2
    assert (
        f"neither a file nor a shipped scenario ({', '.join(shipped_ids())})"
        in capsys.readouterr().out
    )


def test_the_schema_is_printed_as_json(capsys):
    assert main(["scenario", "schema"]) == 0
    assert json.loads(capsys.readouterr().out)["title"] == "Fulda scenario, format 1"


def test_a_workbook_is_not_mistaken_for_badly_saved_text(checked):
    status, printed = checked("PK\x03\x04")
    assert status == 2
    assert "is a workbook or an archive, where a JSON file is needed" in printed
