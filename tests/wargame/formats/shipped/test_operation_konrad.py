"""Operation Konrad, played on the site."""

from campaign.approvals import acts
from campaign.history.timeline import turn_file, turns_of
from orders.computer.advice import draft_by_computer
from tests.umpire.archives.campaigns import archive_of, imported
from tests.war import War, one_co_each
from umpire.desk.endings import End
from wargame.formats.library import shipped_file
from wargame.formats.turn.verification import Verdict, verify
from wargame.rulebook.map.places import area_named
from wargame.rulebook.options.konrad.engineering.fieldworks import Engineered
from wargame.rulebook.options.konrad.set_up import Placed


def test_two_days_with_dispositions_and_a_new_road_survive_the_archive_and_verify(db, travel):
    scenario = shipped_file("operation-konrad")
    war = War(travel, scenario, cast=one_co_each(scenario))
    assert 'id="SE3"' in war.text("co-zone", "campaign:rules")
    for work in ("hold", "task-engineering?road=1"):
        war.draft("31-corps", who="co-31-corps", sappers=work)
        war.submit("31-corps", who="co-31-corps")
        draft_by_computer(war.seat("co-gille"), war.stage, [war.formation("gille")])
        assert war.stage.sheets.get(formation__key="gille").orders.units
        war.submit("gille", who="co-gille")
        turn = war.stage.turn
        while war.stage.turn == turn:
            war.pass_deadline()
    state = war.position.state(Engineered)
    assert (state.roads, state.points["zone-1"]) == (("Zsámbék",), 4)
    assert war.position.state(Placed).rear == ("corps-guns",)

    acts.perform(war.seat("webmaster"), End(winner=None), "To lift the fog")
    copy = imported(archive_of(war), travel)
    assert copy.position == war.position
    assert copy.position.board.joined_by_road(*map(area_named, ("Zsámbék", "Piliscsaba")))
    files = [turn_file(copy.seat(None), turn) for turn in turns_of(copy.campaign)[:2]]
    assert [verify(file).verdict for file in files] == [Verdict.VERIFIED] * 2
