"""Whose fault a mail server's refusal is: the account's, the reader's or the message's."""

import pytest

from notices import outbox
from notices.models import FOR_MAIL, Enclosure, MailServer, Message, Notice
from notices.topics import Topic
from tests.notices.stand_ins import Smtp, deliver, give_addresses


@pytest.fixture
def tell(war):
    give_addresses("co", "xo")

    def tell(who, picture=b""):
        Enclosure.objects.create(key=who + FOR_MAIL, picture=picture)
        war.seat(None).tell([war.seat(who).user], "News", "/", Topic.TURNS, enclosure=who)

    return tell


def states():
    return list(Message.objects.values_list("state", flat=True))


def told_of_mail():
    return " ".join(Notice.objects.filter(about="Your mail").values_list("text", flat=True))


@pytest.mark.parametrize("step", ["RCPT", "DATA"])
@pytest.mark.parametrize(
    "answer",
    [
        "550 5.4.5 Daily user sending limit exceeded for co@example.org",
        "554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException",
        "454 Throttling failure: Daily message quota exceeded",
        "530 5.7.0 Authentication required",
        "452 4.3.1 Insufficient system storage",
    ],
)
def test_the_accounts_trouble_shows_in_health_blames_no_reader_and_loses_nothing(
    tell, smtp, wait, step, answer
):
    if step == "RCPT":
        smtp.refusing["co@example.org"] = answer
    else:
        smtp.after_data = lambda envelope, server: answer
    tell("co")
    for _ in range(10):
        deliver()
        wait(hours=3)
    assert (states(), outbox.health().mail_is_failing, told_of_mail()) == (["waiting"], True, "")
    trouble = MailServer.current().trouble
    assert (answer[:12] in trouble, "co@" in trouble) == (True, False)
    smtp.refusing, smtp.after_data = {}, lambda envelope, server: None
    deliver()
    assert (states(), outbox.health().mail_is_failing) == (["sent"], False)


@pytest.mark.parametrize(
    "answer", ["550 5.1.1 Unknown", "552 5.2.2 Over quota", "552 Mailbox quota exceeded"]
)
def test_a_full_or_missing_mailbox_is_its_readers_alone(tell, smtp, answer):
    smtp.refusing["co@example.org"] = answer
    tell("co")
    deliver()
    assert not outbox.health().mail_is_failing
    tell("xo")
    deliver()
    assert states() == ["waiting", "sent"]


def test_a_message_that_is_too_large_goes_at_once_without_its_map(tell):
    small = Smtp(data_size_limit=20_000)
    small.start()
    try:
        small.save_as_the_sites()
        tell("co", picture=b"x" * 50_000)
        tell("xo", picture=b"x" * 50)
        deliver()
    finally:
        small.stop()
    assert states() == ["sent", "sent"]
    kinds = [small.mail(who)[0].get_content_type() for who in ("co", "xo")]
    assert kinds == ["multipart/alternative", "multipart/related"]
    assert b"cid:" not in small.raw("co")[0]


def test_a_message_on_which_the_server_hangs_up_lets_the_rest_pass(tell, smtp, wait):
    smtp.after_data = lambda mail, server: len(mail.content) > 20_000 and server.transport.close()
    tell("co", picture=b"x" * 50_000)
    tell("xo")
    deliver()
    wait(minutes=1)
    deliver()
    assert states() == ["waiting", "sent"]
    for _ in range(2):
        wait(minutes=5)
        deliver()
    assert states() == ["sent", "sent"]


def test_a_message_refused_for_its_content_shows_in_health_and_is_not_the_readers_fault(
    tell, smtp, wait
):
    spam = "554 5.7.1 Looks like spam"
    smtp.after_data = lambda mail, server: mail.rcpt_tos == ["co@example.org"] and spam
    tell("co")
    tell("xo")
    deliver()
    assert states() == ["waiting", "sent"]
    wait(hours=1)
    deliver()
    assert outbox.health().mail_is_failing
    Message.objects.update(refusals=999)
    wait(hours=1)
    deliver()
    assert (spam in told_of_mail(), "Check your address" in told_of_mail()) == (True, False)
