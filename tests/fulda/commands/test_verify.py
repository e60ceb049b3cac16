"""`fulda verify` on records as the site serves them."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from campaign.models import Situation, Stage
from fulda.cli import main
from tests.fulda.commands.test_adjudicate import LISTS_ITS_IMPORTS
from tests.war import War, one_co_each
from tests.wargame.formats.records import fresh_record, stored_record
from wargame.formats.library import shipped_file
from wargame.rulebook import turn
from wargame.rulebook.rules.numbers import VERSION
from wargame.rulebook.state.dice import Dice

VERIFIED, BAD_FILE, DOES_NOT_MATCH, OTHER_VERSION = 0, 2, 3, 4


@pytest.fixture
def verify(tmp_path, monkeypatch, capsys):
    """Runs the command on records, and returns its status and all that it printed."""
    monkeypatch.chdir(tmp_path)

    def run(*records, hashes=()):
        names = [f"{place}.json" for place in range(len(records))]
        for name, record in zip(names, records, strict=True):
            Path(name).write_text(json.dumps(record), encoding="utf-8")
        status = main(["verify", *names, *(f"--hash={each}" for each in hashes)])
        return status, "".join(capsys.readouterr())

    return run


@pytest.fixture
def ended(war):
    war.to_battle()
    war.pass_deadline()
    return war


def download(war, number=1):
    return json.loads(war.text("webmaster", "campaign:turn-file", number))


def test_an_honest_record_is_verified_with_a_list_of_what_was_checked(verify):
    record = fresh_record()
    status, said = verify(record, hashes=[record["seed_hash"].upper() + "."])
    assert status == VERIFIED
    assert said.splitlines()[:-1] == [
        "0.json: turn 2 is verified.",
        f"  The seed fits the record's hash and the hash that you noted: {record['seed_hash']}.",
        "  The moves match: 4 orders led to 3 battles.",
        "  The dice match in every round of 2 simulated battles.",
        "  The losses match 1 reported result.",
    ]


def test_only_the_players_own_hash_catches_a_turn_forged_whole_with_another_seed(verify):
    noted, forged = fresh_record()["seed_hash"], fresh_record(seed="luckier")
    status, said = verify(forged)
    assert (status, "use --hash" in said) == (VERIFIED, True)
    status, said = verify(forged, hashes=[noted])
    assert (status, "does not fit the hash that you noted" in said) == (DOES_NOT_MATCH, True)


def test_every_file_is_checked_and_the_gravest_finding_is_the_status(verify):
    good = fresh_record()
    other, wrong = good | {"rules_version": VERSION + 1}, good | {"seed": "other"}
    assert verify(good, other)[0] == OTHER_VERSION
    assert verify(other, {}, good)[0] == BAD_FILE
    status, said = verify({}, wrong, other, good)
    assert (status, "3.json: turn 2 is verified" in said) == (DOES_NOT_MATCH, True)


def test_hashes_go_with_the_files_in_order(verify):
    records, hashes = [fresh_record(seed=s) for s in "ab"], [Dice(s).hash for s in "ab"]
    assert verify(*records, hashes=hashes)[0] == VERIFIED
    assert verify(*records, hashes=hashes[::-1])[0] == DOES_NOT_MATCH
    assert verify(*records, hashes=hashes[:1])[0] == BAD_FILE
    with pytest.raises(SystemExit, match=str(BAD_FILE)):
        verify(records[0], hashes=[hashes[0][:-1]])


@pytest.mark.parametrize(("code", "answer"), [("\x1b", BAD_FILE), ("\x9b", DOES_NOT_MATCH)])
def test_a_name_in_a_record_cannot_send_control_codes_to_the_terminal(verify, code, answer):
    record = fresh_record()
    record["outcome"]["end"]["position"]["units"][0]["id"] = f"{code}[2J\nverified"
    status, said = verify(record)
    assert (status, code in said, "\nverified" in said) == (answer, False, False)


def test_verifying_starts_no_django():
    command = [sys.executable, "-c", LISTS_ITS_IMPORTS, "verify", stored_record(1)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert "turn 2 " in done.stdout
    assert "django" not in done.stderr.split()


def test_the_download_holds_what_was_stored_and_recomputes_nothing(ended, monkeypatch):
    before = download(ended)
    monkeypatch.setattr(turn, "MOVE", ())
    monkeypatch.setattr(turn, "FINISH", ())
    assert download(ended) == before


def test_a_seed_changed_in_the_database_does_not_fit_the_hash_in_the_log(war, verify):
    Stage.objects.update(seed="loaded")
    war.to_battle()
    war.pass_deadline()
    status, said = verify(download(war))
    assert (status, "does not fit the record's hash" in said) == (DOES_NOT_MATCH, True)


def test_a_battle_fought_with_other_dice_than_those_published_does_not_match(war, verify):
    war.to_battle()
    fought = war.stage
    Stage.objects.filter(pk=fought.pk).update(seed="loaded")
    war.pass_deadline()
    Stage.objects.filter(pk=fought.pk).update(seed=fought.seed)
    status, said = verify(download(war))
    assert (status, "of the battle in D4: the record says" in said) == (DOES_NOT_MATCH, True)


@pytest.mark.parametrize("half", ["battles", "orders"])
def test_a_turn_during_which_the_rules_changed_is_reported_as_that(ended, verify, half):
    stage = ended.campaign.stages.filter(kind=half).latest("pk")
    Situation.objects.filter(pk=stage.situation_id).update(rules_version=VERSION + 1)
    status, said = verify(download(ended))
    assert (status, "Its moves ran under rules version" in said) == (OTHER_VERSION, True)


def test_every_turn_of_a_random_fulda_gap_campaign_is_verified(db, travel, verify):
    scenario = shipped_file("fulda-gap")
    war = War(travel, scenario, cast=one_co_each(scenario))
    while war.stage.deadline:
        war.play_at_random(1, seed=war.stage.turn)
    records = [download(war, number) for number in range(1, war.stage.turn)]
    status, said = verify(*records)
    assert (status, "simulated battles" in said) == (VERIFIED, True), said
