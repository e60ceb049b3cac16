"""Sending the outbox's mail, by the owner's server or else into the local mailbox."""

import logging
from contextlib import closing
from itertools import chain

from django.db import transaction
from django.urls import reverse

from notices import inbox, letters, mailbox, outbox, site
from notices.models import MailServer, Message, State
from notices.preferences import wanted_by
from notices.smtp import Line, Rejected, ServerTrouble
from notices.source import enclosure_of, source

logger = logging.getLogger(__name__)

MOST_REJECTIONS, MOST_DEFERRALS = 8, 80
"""About two hours, in case the fault is in the settings, and about three days."""


def is_set_up() -> bool:
    return bool(MailServer.current().host)


def send_due(*, letters_only: bool = False) -> None:
    server = MailServer.current()
    kinds = [outbox.due_letters] if letters_only else [outbox.due_letters, outbox.due_mail]
    with closing(Line(server)) as line:
        for message in chain.from_iterable(map(outbox.claims, kinds)):
            try:
                outbox.close(message, _send(line, message))
            except ServerTrouble as trouble:
                outbox.note_failure(server, str(trouble))
                outbox.release(message)
                return
            except Rejected as rejection:
                most = MOST_REJECTIONS if rejection.for_good else MOST_DEFERRALS
                _put_off(message, most, f"The mail server would not take it. {rejection}")
            except Exception:
                logger.exception("Could not send %s", message)
                _put_off(message, MOST_DEFERRALS, "The site's log says why.")


def send_test(to: str) -> None:
    """At once, and not through the outbox. Raises `ServerTrouble` or `Rejected`."""
    server = MailServer.current()
    text = f"Mail from {site.address()}/ works. If that address is wrong, so is every link.\n"
    with closing(Line(server)) as line:
        try:
            line.send(letters.letter(server, Message(to=to, about="A test from Fulda", text=text)))
        except ServerTrouble as trouble:
            outbox.note_failure(server, str(trouble))
            raise
    outbox.note_success(server)


def _send(line: Line, message: Message) -> State:
    server = line.server
    if outbox.is_stale(message):
        return State.STALE
    if not message.user:
        mail = letters.letter(server, message)
    elif _is_still_for_its_reader(message):
        mail = letters.notice(server, message, enclosure_of(message))
    else:
        return State.WITHHELD
    if not server.host:
        mailbox.keep(message.pk, mail)
        return State.KEPT
    line.send(mail)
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
            text = f"A notice could not be mailed to you. Check your address. {why}"
            inbox.note(message.user, text, reverse("notices:preferences"))
