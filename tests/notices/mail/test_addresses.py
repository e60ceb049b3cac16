import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse

from accounts.mail_addresses import MailAddressField
from accounts.models import User
from notices import outbox
from notices.mail import sending
from notices.models import MailServer, Message
from tests.notices.stand_ins import deliver


@pytest.mark.parametrize(
    "typed",
    [
        "yılmaz@example.org",
        "\u212aelvin@example.org",
        "a@☃.example",
        "a@b\u200dc.example",
        "=?utf-8?q?b?=@example.org",
        '""@example.org',
        "example.org",
        "a@example.org\nBcc: b@example.org",
    ],
)
def test_an_address_that_mail_cannot_reach_is_refused(typed):
    with pytest.raises(ValidationError):
        MailAddressField().clean(typed)


@pytest.mark.parametrize(
    ("stored", "sent"),
    [
        ("a@straße.example", "a@xn--strae-oqa.example"),
        ("a@Bücher.example", "a@xn--bcher-kva.example"),
        ("o'neil+war@example.org", "o'neil+war@example.org"),
    ],
)
def test_mail_goes_to_and_comes_from_the_domain_that_was_typed(smtp, stored, sent):
    MailServer.objects.update(sender=stored, sender_name="Штаб, “Fulda”")
    outbox.send_letter(MailAddressField().clean(stored), "Hello", "Hello")
    deliver()
    [envelope] = smtp.envelopes
    assert (envelope.mail_from, envelope.rcpt_tos) == (sent, [sent])
    assert f"To: {sent}\r\n".encode() in envelope.content


def test_a_stored_address_that_cannot_be_reached_holds_up_no_one_and_its_owner_is_told(
    war, smtp, wait
):
    User.objects.filter(username="co").update(email="yılmaz@example.org", email_confirmed=True)
    co = war.seat("co").user
    war.seat(None).tell([co], "News", "/")
    outbox.send_letter("xo@example.org", "Hello", "Hello")
    for _ in range(sending.MOST_REJECTIONS):
        deliver()
        wait(hours=1)
    assert list(Message.objects.values_list("state", flat=True)) == ["failed", "sent"]
    assert "before the @" in co.notices.first().text


def test_a_stored_sender_that_cannot_be_used_is_the_owners_to_mend(smtp):
    MailServer.objects.update(sender="yılmaz@example.org")
    outbox.send_letter("xo@example.org", "Hello", "Hello")
    deliver()
    assert "Change the sender’s address" in MailServer.current().trouble
    assert outbox.waiting().count() == 1


def test_every_form_that_takes_an_address_checks_it_in_the_same_way(war, smtp):
    client, typed = war.client("webmaster"), "yılmaz@example.org"
    posts = {
        "/site/mail/": {"sender": typed, "test_to": typed},
        reverse("recruiting:address"): {"address": typed},
    }
    for url, data in posts.items():
        assert client.post(url, data).text.count("before the @") == len(data), url
