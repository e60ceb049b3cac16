"""What a campaign sends, and to whom."""

from datetime import timedelta

from django.core.management.color import no_style
from django.db import connection, transaction

from campaign import clock
from campaign.maps import drawing
from campaign.models import Stage
from campaign.roster import appointments
from combat.scheduling import arrangements
from notices import tasks
from notices.models import Enclosure, Notice
from tests.fulda.test_secrecy import BUSY, QUIET, reseed
from tests.notices.stand_ins import HOOKS, connect, deliver, give_addresses
from tests.war import MONDAY, TUESDAY_NIGHT
from umpire.clock import resolution
from umpire.notifications import reminders
from wargame.cartography.pictures.poster import FOR_MAIL, FULL
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Result


def parts(mail):
    return [part.get_content() for part in mail.walk() if not part.is_multipart()]


def test_both_halves_of_a_turn_are_reported_with_a_map_drawn_once_a_side_and_size_after_the_lock(
    war, smtp, discord, monkeypatch
):
    drawn = []

    def picture_of(seat, stage, **layers):
        drawn.append((seat.side, layers["size"]))
        return f"{seat.side}, {stage}".encode()

    monkeypatch.setattr(drawing, "picture_of", picture_of)
    give_addresses("co", "xo", "player", "enemy", "webmaster")
    connect(war, *HOOKS)
    war.to_battle()
    assert drawn == []
    deliver()
    assert drawn == [
        (side, size) for size in (FOR_MAIL, FULL) for side in (Side.RED, Side.BLUE, None)
    ]
    text, html, picture = parts(smtp.mail("player")[0])
    assert "led to 1 battle. Reports close on Sun, Jan 10, midnight CST." in text
    assert "Battle in D4 (Altdorf): East, hasty attack at 1:1; West, hasty defense at 1:1" in text
    assert ('src="cid:map.' in html, picture) == (True, b"red, Turn 1: battles")
    assert "find a time to fight it" in discord.texts("blue")[1]

    war.report("co", "red", red={"Leopard 2A4": 3})
    war.pass_deadline()
    deliver()
    assert war.position.units["g1"].equipment["T80"] == 240 - 12
    assert "East won. East lost 12 T80; West lost nothing." in smtp.texts("enemy")[-1]
    assert "East holds 1 of 2 objectives." in discord.texts("public")[-1]
    pictures = [discord.posts(channel)[-1].picture for channel in HOOKS]
    assert pictures == [f"{side}, Turn 2: orders".encode() for side in ("red", "blue", None)]
    tasks.tidy()
    assert not Enclosure.objects.exists()


def test_a_report_still_goes_if_its_map_cannot_be_drawn(war, smtp, monkeypatch):
    monkeypatch.setattr(drawing, "picture_of", lambda *args, **layers: 1 / 0)
    give_addresses("player")
    war.to_battle()
    deliver()
    assert "led to 1 battle" in smtp.texts("player")[0]


def test_reds_orders_change_no_mail_post_or_picture_of_anyone_else(war, smtp, discord):
    webmaster = war.seat("webmaster")
    appointments.appoint(webmaster, webmaster.user, "xo", formation=war.formation("armor"))
    give_addresses("co", "enemy", "webmaster")
    connect(war, *HOOKS)

    def sent(orders, seed):
        war.travel(MONDAY)
        smtp.envelopes.clear()
        discord.taken.clear()
        with transaction.atomic():
            for statement in connection.ops.sequence_reset_sql(no_style(), [Stage]):
                connection.cursor().execute(statement)
            reseed(war, seed * 8)
            war.submit("guards", **orders)
            war.travel(TUESDAY_NIGHT - timedelta(hours=1))
            reminders.remind(war.pk)
            deliver()
            war.pass_deadline()
            deliver()
            transaction.set_rollback(True)
        mail = {
            who: [(each["Subject"], each["Message-ID"], parts(each)) for each in smtp.mail(who)]
            for who in ("co", "enemy", "webmaster")
        }
        return mail | {channel: discord.posts(channel) for channel in HOOKS}

    quiet, busy = sent(QUIET, "wait"), sent(BUSY, "go")
    assert {reader for reader in quiet if quiet[reader] != busy[reader]} == {"co", "red"}
    assert quiet["public"][-1].picture.startswith(b"\x89PNG")
    assert quiet["webmaster"][-1][2][2] == quiet["enemy"][-1][2][2]


def test_proposals_times_disputes_and_rulings_reach_the_channels_that_they_concern(war, discord):
    war.to_battle()
    connect(war, *HOOKS)
    for hours in (24, 48):
        time = clock.now() + timedelta(hours=hours)
        arrangements.propose(war.dossier("co"), [time])
        deliver()
        arrangements.accept(war.dossier("enemy"), time)
        deliver()
    for who, winner in (("co", "red"), ("enemy", "blue")):
        war.report(who, winner)
        deliver()
    war.rule(Result(Side.RED, {Side.RED: {}, Side.BLUE: {}}))
    deliver()
    news = ["proposes", "will be played on", "is moved to", "has reported", "differs", "Ruling on"]
    told = {n: {c for c in HOOKS if any(n in text for text in discord.texts(c))} for n in news}
    both = {"red", "blue"}
    assert list(told.values()) == [{"blue"}, both, both, {"blue"}, {"red"}, set(HOOKS)]


def test_a_webmaster_is_told_once_of_a_stage_that_keeps_failing(war, travel, monkeypatch):
    monkeypatch.setattr(resolution, "move", lambda *args: {}["a secret"])
    travel(TUESDAY_NIGHT + resolution.GRACE)
    for _ in range(3):
        assert not resolution.resolve_if_due(war.pk)
    [notice] = Notice.objects.filter(text__contains="could not be resolved")
    assert (notice.user.username, "secret" in notice.text) == ("webmaster", False)
