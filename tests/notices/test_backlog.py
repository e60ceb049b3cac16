"""Delivery when many turns resolve at once."""

import pytest

from campaign.maps import drawing
from notices import outbox, tasks
from notices.mail import sending
from notices.models import Enclosure, Message
from tests.notices.stand_ins import connect, give_addresses
from tests.war import TUESDAY_NIGHT
from umpire.notifications import source


@pytest.fixture
def news(war):
    give_addresses("co")
    war.seat(None).tell([war.seat("co").user], "News", "/")


def test_a_letter_goes_ahead_of_the_notices(news, smtp):
    outbox.send_letter("co@example.org", "Your link", "Hello")
    tasks.send_mail()
    assert [each["Subject"] for each in smtp.mail("co")] == ["Your link", "[A Small War] News"]


def test_in_a_rush_only_letters_go_but_stuck_stages_do_not_hold_notices_for_long(
    war, news, smtp, discord, travel, monkeypatch
):
    monkeypatch.setattr(source, "RUSH", 0)
    connect(war, "public")
    outbox.send_letter("co@example.org", "Your link", "Hello")

    def sent_at(moment):
        travel(moment)
        tasks.send_mail()
        tasks.post_to_discord()
        return len(smtp.mail("co")), len(discord.texts("public"))

    assert sent_at(TUESDAY_NIGHT) == (1, 0)
    assert sent_at(TUESDAY_NIGHT + source.LONGEST_RUSH * 1.1) == (2, 1)


def test_a_second_worker_leaves_alone_a_picture_that_is_being_drawn(war, smtp, monkeypatch):
    drawn = []

    def picture_of(seat, stage, **layers):
        drawn.append(seat.side)
        if len(drawn) == 1:
            sending.send_due()
        return b"a map"

    monkeypatch.setattr(drawing, "picture_of", picture_of)
    give_addresses("xo", "player")
    war.pass_deadline()
    tasks.send_mail()
    assert drawn == ["red"]
    assert [len(smtp.mail(who)) for who in ("xo", "player")] == [1, 1]
    assert not Enclosure.objects.exists()


def test_a_long_backlog_is_not_a_stall_while_it_moves(war, news, smtp, wait):
    war.seat(None).tell([war.seat("co").user], "More news", "/")
    wait(minutes=30)
    assert outbox.is_stalled()
    outbox.close(next(outbox.claims(outbox.due_mail)), "sent")
    assert not outbox.is_stalled()
    wait(minutes=11)
    assert outbox.is_stalled()
    assert Message.objects.filter(state="waiting").count() == 1
