"""Sending the outbox's mail, by the owner's server or else into the local mailbox."""

import logging
from itertools import chain

from django.core.mail.backends.base import BaseEmailBackend
from django.db import transaction
from django.urls import reverse

from notices import inbox, outbox, site
from notices.mail import composing, mailbox, smtp
from notices.mail.preferences import wanted_by
from notices.mail.smtp import BadAddress, HungUp, Rejected, ServerTrouble, TooLarge
from notices.models import Enclosure, MailServer, Message, State
from notices.source import enclosure_of, is_still_true, source

logger = logging.getLogger(__name__)

MOST_REJECTIONS, MOST_DEFERRALS = 8, 80
"""About two hours, in case the fault is in the settings, and about three days."""
TRIES_WITH_THE_MAP = 2
"""Then it stays behind, in case it is the cause."""


def is_set_up() -> bool:
    return bool(MailServer.current().host)


def send_due(*, letters_only: bool = False) -> None:
    server = MailServer.current()
    kinds = [outbox.due_letters] if letters_only else [outbox.due_letters, outbox.due_mail]
    connection = smtp.connection_to(server)
    try:
        for message in chain.from_iterable(map(outbox.claims, kinds)):
            _attempt(server, connection, message)
    finally:
        smtp.close(connection)


def send_test(to: str) -> None:
    """At once, and not through the outbox. Raises `ServerTrouble` or `Rejected`."""
    server = MailServer.current()
    text = f"Mail from {site.address()}/ works. If that address is wrong, so is every link.\n"
    test, connection = (
        Message(to=to, about="A test from Fulda", text=text),
        smtp.connection_to(server),
    )
    try:
        smtp.send(server, connection, composing.letter(server, test))
    except ServerTrouble as trouble:
        outbox.note_failure(server, str(trouble))
        raise
    finally:
        smtp.close(connection)
    outbox.note_success(server)


def _attempt(server: MailServer, connection: BaseEmailBackend, message: Message) -> None:
    """After `ServerTrouble` the server rests, so that nothing more is due."""
    try:
        outbox.close(message, _send(server, connection, message))
    except HungUp as trouble:
        outbox.note_failure(server, str(trouble))
        outbox.let_others_pass(message, MailServer.current())
    except ServerTrouble as trouble:
        outbox.note_failure(server, str(trouble))
        outbox.release(message)
    except BadAddress as refusal:
        most = MOST_REJECTIONS if refusal.for_good else MOST_DEFERRALS
        _put_off(message, most, f"Check your address. {refusal}")
    except Rejected as refusal:
        said = smtp.without_address(str(refusal), message.address)
        outbox.note_refusal(server, f"The server refused a message. {said}")
        _put_off(message, MOST_DEFERRALS, f"The site’s mail server refused it. {refusal}")
    except Exception:
        logger.exception("Could not send %s", message)
        _put_off(message, MOST_DEFERRALS, "The site's log says why.")


def _send(server: MailServer, connection: BaseEmailBackend, message: Message) -> State:
    if message.user and not _is_still_for_its_reader(message):
        return State.WITHHELD
    if not is_still_true(message):
        return State.STALE
    enclosure = enclosure_of(message)
    text_only = Enclosure(lines=enclosure.lines, picture=b"")
    if message.refusals >= TRIES_WITH_THE_MAP:
        enclosure = text_only
    if message.user:
        mail = composing.notice(server, message, enclosure)
    else:
        mail = composing.letter(server, message)
    if not server.host:
        mailbox.keep(message.pk, mail)
        return State.KEPT
    try:
        smtp.send(server, connection, mail)
    except TooLarge:
        if not enclosure.picture:
            raise
        smtp.send(server, connection, composing.notice(server, message, text_only))
    outbox.note_success(server)
    return State.SENT


def _is_still_for_its_reader(message: Message) -> bool:
    user, audience = message.user, message.audience
    if not (user and user.mail_address and message.topic in wanted_by(user)):
        return False
    return not audience or source().admits(audience, user)


def _put_off(message: Message, most_refusals: int, why: str) -> None:
    with transaction.atomic():
        if not outbox.put_off(message, most_refusals=most_refusals) and message.user:
            text = f"A notice could not be mailed to you. {why}"
            inbox.note(message.user, text, reverse("notices:preferences"))
