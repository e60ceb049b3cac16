"""What must hold of the two stored campaigns, whether they come from a database or an archive."""

from campaign.history import timeline
from orders.sheets.drafting import submitted_orders
from wargame.formats.turn.verification import Verdict, verify


def small_plays_on(war):
    turn = timeline.turns_of(war.campaign)[0]
    assert str(war.stage) == "Turn 2: battles"
    assert war.campaign.stages.filter(undone=True).count() == 2
    assert "Über die Brücke" in war.text(None, "combat:battle", turn.battles.pk, "D4")
    assert bytes(war.dossier().row.attachment.upload.content) == b"a mission"
    assert war.where("t2") == "H6"

    war.pass_deadline()
    assert war.where("g1") == "D4", "Red's lone report of a victory stands"
    play_through(war, turns=3)


def foggy_plays_on(war):
    assert str(war.stage) == "Turn 2: orders"
    given = submitted_orders(war.stage)
    assert given.units
    play_through(war, turns=3)
    assert timeline.orders_of(timeline.turns_of(war.campaign)[1]) == given


def play_through(war, turns):
    while war.stage.turn <= turns:
        war.pass_deadline()
    for page in ("campaign:map", "campaign:turns", "campaign:overview", "campaign:log"):
        war.text("webmaster", page)
    for turn in [] if war.campaign.under_fog else timeline.turns_of(war.campaign):
        # A turn that was played under earlier rules cannot be recomputed, and says so.
        finding = verify(timeline.turn_file(war.seat(None), turn))
        assert finding.verdict is not Verdict.DOES_NOT_MATCH, finding.lines
