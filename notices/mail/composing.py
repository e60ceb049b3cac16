"""A message of the outbox as mail, in text and HTML."""

from email.mime.image import MIMEImage
from email.utils import format_datetime, formataddr
from textwrap import shorten
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.crypto import salted_hmac

from accounts.mail_addresses import ascii_address
from notices import site
from notices.mail.preferences import unsubscribe_url
from notices.mail.smtp import BadAddress, ServerTrouble
from notices.models import Enclosure, MailServer, Message
from notices.topics import Topic
from wargame.formats.plain_text import printable

LONGEST_SUBJECT, LONGEST_LINE = 140, 998


class Mail(EmailMultiAlternatives):
    """Its attachments are pictures that its HTML shows."""

    def message(self) -> Any:
        mime = super().message()
        # Folding would part a long List-Unsubscribe from its name, which some programs miss.
        mime.policy = mime.policy.clone(max_line_length=LONGEST_LINE)
        if self.attachments:
            mime.set_type("multipart/related")
            mime.set_param("type", "multipart/alternative")
        return mime


def letter(server: MailServer, message: Message) -> Mail:
    """Plain text to a bare address."""
    mail = _headed(server, message, message.to, message.about)
    mail.body = message.text
    return mail


def notice(server: MailServer, message: Message, enclosure: Enclosure) -> Mail:
    assert message.user
    user, address = message.user, site.address()
    mail = _headed(server, message, user.mail_address, f"[{message.about}] {message.text}")
    stop_all = address + unsubscribe_url(user)
    mail.extra_headers["List-Unsubscribe"] = f"<{stop_all}>"
    if address.startswith("https:"):  # RFC 8058 allows no other.
        mail.extra_headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"

    picture_id = "map." + mail.extra_headers["Message-ID"].strip("<>")
    context = {
        "message": message,
        "lines": enclosure.lines,
        "picture_id": picture_id if enclosure.picture else "",
        "link": address + message.url,
        "topic": Topic(message.topic).label,
        "stop_topic": address + unsubscribe_url(user, message.topic),
        "stop_all": stop_all,
        "choose": address + reverse("notices:preferences"),
    }
    mail.body = render_to_string("notices/mail/notice.txt", context)
    mail.attach_alternative(render_to_string("notices/mail/notice.html", context), "text/html")
    if enclosure.picture:
        picture = MIMEImage(bytes(enclosure.picture), "png")
        picture["Content-ID"] = f"<{picture_id}>"
        picture.add_header("Content-Disposition", "inline", filename="map.png")
        mail.attach(picture)
    return mail


def _headed(server: MailServer, message: Message, to: str, subject: str) -> Mail:
    host = urlsplit(site.address()).hostname or "localhost"
    try:
        sender = ascii_address(server.sender or "fulda@localhost")
    except ValidationError as error:
        raise ServerTrouble(f"Change the sender’s address. {error.messages[0]}") from error
    try:
        to = ascii_address(to)
    except ValidationError as error:
        raise BadAddress(error.messages[0], for_good=True) from error
    # The same at each attempt, so that mail programs fold a copy sent again after a crash.
    stamp = salted_hmac("notices.letters", f"{host} {to} {message.queued_at} {message.text}")
    return Mail(
        subject=shorten(_one_line(subject), LONGEST_SUBJECT, placeholder="…"),
        from_email=sender,
        to=[to],
        headers={
            "From": formataddr((_one_line(server.sender_name), sender)),
            "Date": format_datetime(message.queued_at),
            "Message-ID": f"<{stamp.hexdigest()[:24]}@{sender.rpartition('@')[2]}>",
            "Auto-Submitted": "auto-generated",
        },
    )


def _one_line(text: str) -> str:
    """An encoded word is broken up too, since a line break could hide in one."""
    return printable(text, " ").replace("=?", "= ?")
