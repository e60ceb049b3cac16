import re
from datetime import timedelta
from email import message_from_bytes

import pytest
from django.db import transaction

from campaign import clock
from campaign.roster import appointments
from notices import outbox, tasks
from notices.mail import sending
from notices.models import MailServer, Message, Notice
from notices.topics import Topic
from tests.clients import Client
from tests.notices.stand_ins import SITE, deliver, give_addresses


def tell(war, who, text="News", topic=Topic.BATTLES, **more):
    war.seat(None).tell([war.seat(who).user], text, "/there/", topic, **more)


def states():
    return list(Message.objects.values_list("state", flat=True))


@pytest.fixture
def war(war):
    give_addresses("co", "xo")
    return war


def test_a_notice_is_mailed_once_as_text_and_html_and_only_to_a_confirmed_address(war, smtp):
    for who in ("co", "player"):
        tell(war, who, "Fire & <b>move</b> to Überdorf")
    for _ in range(3):
        deliver()
    [sent] = smtp.mail("co")
    assert len(smtp.envelopes) == 1
    assert sent["Subject"] == "[A Small War] Fire & <b>move</b> to Überdorf"
    assert sent["From"] == "Fulda <hq@example.org>"
    assert f"Fire & <b>move</b> to Überdorf\r\n\r\n{SITE}/there/" in smtp.texts("co")[0]
    assert "&lt;b&gt;move" in sent.get_body(["html"]).get_content()
    assert list(Message.objects.values_list("state", "text")) == [("sent", "")]


def test_what_is_rolled_back_is_never_told(war):
    with transaction.atomic():
        tell(war, "co")
        assert states() == ["waiting"]
        transaction.set_rollback(True)
    assert states() == []


def test_a_users_text_adds_no_header(db, smtp):
    bcc = "Bcc: spy@example.org"
    for text in (
        f"a\r\n{bcc}",
        f"a\u2028{bcc}",
        "=?utf-8?q?a=0D=0ABcc:_spy@example.org?=",
        "x" * 999,
    ):
        outbox.send_letter("co@example.org", text, "Hello")
    deliver()
    assert [each["Bcc"] for each in smtp.mail("co")] == [None] * 4
    assert all(len(each["Subject"]) <= 140 and each["Message-ID"] for each in smtp.mail("co"))


def test_a_dead_server_is_tried_ever_less_often_and_loses_nothing(war, smtp, wait):
    smtp.stop()
    tell(war, "co", "First")
    tell(war, "co", "Second")
    tried_at = []
    for minute in range(16):
        failures = MailServer.current().failures
        deliver()
        tried_at += [minute] * (MailServer.current().failures - failures)
        wait(minutes=1)
    assert tried_at == [0, 1, 3, 7, 15]
    health = outbox.health()
    assert (health.mail_is_failing, health.waiting) == (True, 2)

    smtp.start()
    wait(days=40)
    tasks.tidy()
    deliver()
    assert [each["Subject"].split()[-1] for each in smtp.mail("co")] == ["First", "Second"]
    health = outbox.health()
    assert (health.mail_is_failing, health.waiting) == (False, 0)
    tasks.tidy()
    assert states() == []


def test_a_refused_address_holds_up_no_one_and_its_owner_learns_of_it(war, smtp, wait):
    smtp.refusing["co@example.org"] = "550 No such user"
    tell(war, "co")
    tell(war, "xo")
    deliver()
    assert states() == ["waiting", "sent"]
    for _ in range(sending.MOST_REJECTIONS - 1):
        wait(hours=1)
        deliver()
    assert (states(), outbox.health().given_up) == (["failed", "sent"], 1)
    assert "550 No such user" in Notice.objects.filter(user__username="co").first().text


def test_a_message_is_one_workers_until_its_lease_ends(war, smtp, wait):
    tell(war, "co")
    assert next(outbox.claims(outbox.due_mail))  # by a worker that then dies
    deliver()
    assert (smtp.envelopes, states()) == ([], ["waiting"])
    wait(seconds=outbox.LEASE.total_seconds())
    deliver()
    assert len(smtp.envelopes) == 1


def test_nothing_goes_after_its_moment(war, smtp, wait):
    tell(war, "co", until=clock.now() + timedelta(hours=1))
    tell(war, "co", until=clock.now() + timedelta(hours=2))
    wait(hours=1)
    deliver()
    assert (states(), len(smtp.envelopes)) == (["stale", "sent"], 1)


def test_someone_dropped_is_told_so_and_gets_none_of_the_sides_queued_mail(war, smtp):
    tell(war, "co", "We attack at dawn")
    appointments.dismiss(war.seat("webmaster"), war.seat("co").posts[0].pk)
    deliver()
    [text] = smtp.texts("co")
    assert "CO of The Guards" in text


def test_with_no_server_mail_is_kept_in_files_that_no_page_shows(war, settings, tmp_path):
    settings.MAILBOX = tmp_path / "mail"
    tell(war, "co", "We attack at dawn")
    deliver()
    [file] = settings.MAILBOX.iterdir()
    assert "at dawn" in message_from_bytes(file.read_bytes())["Subject"]
    assert (sending.is_set_up(), states()) == (False, ["kept"])
    assert "at dawn" not in war.client("webmaster").get("/site/mail/").text


def test_a_user_gets_only_the_topics_chosen_even_of_what_is_queued_and_the_inbox_all(war, smtp):
    tell(war, "co", "Queued")
    war.client("co").post("/inbox/preferences/", {"turns": "on"})
    tell(war, "co", "Muted")
    tell(war, "co", "Wanted", Topic.TURNS)
    deliver()
    assert [each["Subject"] for each in smtp.mail("co")] == ["[A Small War] Wanted"]
    assert "Muted" in war.client("co").get("/inbox/").text
    assert war.client("co").get("/inbox/preferences/").text.count(" checked") == 1


def test_a_mail_programs_one_click_stops_all_notices_but_no_letter(war, smtp):
    tell(war, "co")
    deliver()
    link = re.search(rf"List-Unsubscribe: <{SITE}(\S+)>\r\n", smtp.raw("co")[0].decode())[1]
    assert smtp.mail("co")[0]["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    program, co = Client(enforce_csrf_checks=True), war.seat("co").user
    program.get(link)
    assert program.post(link.replace(f"/{co.pk}.", f"/{co.pk + 1}.")).status_code == 404
    assert not co.mutes.exists()
    for _ in range(2):
        assert program.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    assert co.notices.filter(text__contains="unsubscribe link").count() == 1

    tell(war, "co", topic=Topic.TURNS)
    for _ in range(2):
        outbox.send_letter("co@example.org", "Your reset link", "Here")
    deliver()
    assert [each["Subject"] for each in smtp.mail("co")[1:]] == ["Your reset link"]


def test_the_link_in_a_mail_stops_its_topic_with_no_sign_in_and_can_be_undone(war, smtp):
    tell(war, "co")
    deliver()
    link, co = re.search(r"/unsubscribe/\S+", smtp.texts("co")[0])[0], war.seat("co").user
    assert "You are unsubscribed" in Client().post(link).text
    assert [mute.topic for mute in co.mutes.all()] == ["battles"]
    Client().post(link, {"undo": "battles"})
    assert not co.mutes.exists()
