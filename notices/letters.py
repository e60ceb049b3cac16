"""A message of the outbox as mail, in text and HTML."""

from email import policy
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import format_datetime
from textwrap import shorten
from urllib.parse import urlsplit

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.encoding import punycode

from notices import site
from notices.models import Enclosure, MailServer, Message
from notices.preferences import unsubscribe_url
from notices.topics import Topic

LONGEST_SUBJECT = 140
POLICY = policy.SMTP.clone(cte_type="7bit", refold_source="none")
"""Refolding would turn a long List-Unsubscribe into encoded words, which mail programs ignore."""


def letter(server: MailServer, message: Message) -> EmailMessage:
    """Plain text to a bare address."""
    mail = _headed(server, message, message.to, message.about)
    mail.set_content(message.text)
    return mail


def notice(server: MailServer, message: Message, enclosure: Enclosure) -> EmailMessage:
    assert message.user
    user, address = message.user, site.address()
    mail = _headed(server, message, user.mail_address, f"[{message.about}] {message.text}")
    stop_all = address + unsubscribe_url(user)
    mail.set_raw("List-Unsubscribe", f"<{stop_all}>")
    mail["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"  # RFC 8058

    picture_id = "map." + mail["Message-ID"].strip("<>")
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
    mail.set_content(render_to_string("notices/mail/notice.txt", context))
    mail.add_alternative(render_to_string("notices/mail/notice.html", context), subtype="html")
    if enclosure.picture:
        *_, html = mail.iter_parts()
        png, cid = bytes(enclosure.picture), f"<{picture_id}>"
        html.add_related(png, "image", "png", cid=cid, filename="map.png", disposition="inline")
    return mail


def _headed(server: MailServer, message: Message, to: str, subject: str) -> EmailMessage:
    host = urlsplit(site.address()).hostname or "localhost"
    domain = punycode(server.sender.rpartition("@")[2]) or "localhost"
    mail = EmailMessage(POLICY)
    mail["From"] = _address(server.sender or "fulda@localhost", server.sender_name)
    mail["To"] = _address(to)
    mail["Subject"] = shorten(_one_line(subject), LONGEST_SUBJECT, placeholder="…")
    mail["Date"] = format_datetime(message.queued_at)
    # The same at each attempt, so that mail programs fold a copy sent again after a crash.
    stamp = salted_hmac("notices.letters", f"{host} {to} {message.queued_at} {message.text}")
    mail["Message-ID"] = f"<{stamp.hexdigest()[:24]}@{domain}>"
    mail["Auto-Submitted"] = "auto-generated"
    return mail


def _address(address: str, name: str = "") -> Address:
    local, _, domain = address.rpartition("@")
    return Address(_one_line(name), addr_spec=f"{local}@{punycode(domain)}")


def _one_line(text: str) -> str:
    """An encoded word is broken up too, since a line break could hide in one."""
    printable = "".join(each if each.isprintable() else " " for each in text)
    return printable.replace("=?", "= ?")
