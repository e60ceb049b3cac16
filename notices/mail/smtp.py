"""Sending through Django's SMTP backend, and telling whose fault a failure is."""

import re
import smtplib
import socket
import ssl
from contextlib import suppress

from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend

from notices.models import MailServer, Security

CLOSING_DOWN, SIGN_IN_FIRST, TOO_MUCH_DATA = 421, 530, 552

# An enhanced status code (RFC 3463) is a class, a subject and a detail. These leave out the class.
STATUS = re.compile(r"\s*[45]\.(\d{1,3}\.\d{1,3})\b")
TOO_LARGE = {"2.3", "3.4"}
OF_THE_SENDER = {"1.7", "1.8", "3.1", "3.2", "3.5", "4.5", "7.8"}
"""The sender's address or password, or a server that is full, closed, misconfigured or busy."""
OF_THE_READER = re.compile(r"1\.\d+|2\.[12]")
"""A bad address, or a mailbox that is closed or full."""
QUOTA = re.compile(r"quota|throttl|\brate\b|(sending|daily|hourly|relay) limit|too many", re.I)
"""Providers agree on no code for an account that has sent too much."""


class ServerTrouble(Exception):
    """No mail can go. Its text says what to check."""


class HungUp(ServerTrouble):
    """The connection was lost during one message, which may be the cause."""


class Rejected(Exception):
    """The server will not take this one. Its text may quote the reader's address."""


class TooLarge(Rejected):
    pass


class BadAddress(Rejected):
    def __init__(self, text: str, *, for_good: bool) -> None:
        super().__init__(text)
        self.for_good = for_good


def connection_to(server: MailServer) -> BaseEmailBackend:
    """It is opened by the first `send`, and kept for the rest."""
    connection: BaseEmailBackend = get_connection(
        "django.core.mail.backends.smtp.EmailBackend",
        host=server.host,
        port=server.port,
        username=server.username,
        password=server.password,
        use_tls=server.security == Security.STARTTLS,
        use_ssl=server.security == Security.TLS,
    )
    return connection


def send(server: MailServer, connection: BaseEmailBackend, mail: EmailMessage) -> None:
    """Raises `ServerTrouble` or `Rejected`."""
    try:
        connection.open()
    except OSError as error:  # smtplib's and ssl's errors are among these
        raise ServerTrouble(_advice(server, error)) from error
    try:
        connection.send_messages([mail])
    except OSError as error:
        close(connection)  # Some servers hang up after a refusal.
        raise _fault(server, error, mail.to[0]) from error


def close(connection: BaseEmailBackend) -> None:
    with suppress(OSError):
        connection.close()


def without_address(text: str, address: str) -> str:
    """A server's answer, fit for the owner's page and the log."""
    return re.sub(re.escape(address), "the reader", text, flags=re.I)


def _fault(server: MailServer, error: OSError, to: str) -> ServerTrouble | Rejected:
    answer: bytes | str
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        [(code, answer)] = error.recipients.values()
    elif isinstance(error, smtplib.SMTPResponseException):
        code, answer = error.smtp_code, error.smtp_error
    else:
        return HungUp(_advice(server, error))
    text, said = _text(answer), _said(code, answer)
    status = found[1] if (found := STATUS.match(text)) else ""
    words, for_the_owner = without_address(text, to), without_address(said, to)
    at_recipient = isinstance(error, smtplib.SMTPRecipientsRefused)
    at_sender = isinstance(error, smtplib.SMTPSenderRefused)
    of_the_sender = code == SIGN_IN_FIRST or status in OF_THE_SENDER
    over_quota = bool(QUOTA.search(words))

    if code == CLOSING_DOWN:
        return ServerTrouble(f"{server}, is taking no mail for now. {for_the_owner}")
    if status in TOO_LARGE or (code == TOO_MUCH_DATA and not (at_recipient or over_quota)):
        return TooLarge(said)
    of_the_mailbox = OF_THE_READER.fullmatch(status) or (not status and "mailbox" in words.lower())
    if at_recipient and of_the_mailbox and not of_the_sender:
        return BadAddress(said, for_good=code >= 500)
    if over_quota:
        return ServerTrouble(
            f"The account has sent as much as its provider allows. {for_the_owner}"
        )
    if at_sender or of_the_sender:
        return ServerTrouble(
            f"The server will not send from {server.sender}. Check the sender, the username "
            f"and the security. {for_the_owner}"
        )
    if at_recipient and not status and "relay" not in words.lower():
        return BadAddress(said, for_good=code >= 500)
    return Rejected(said)


def _advice(server: MailServer, error: OSError) -> str:
    match error:
        case socket.gaierror():
            return f"No host named {server.host} was found. Check its spelling."
        case ConnectionRefusedError():
            return f"Nothing is listening at {server}. Check the host and the port."
        case ssl.SSLCertVerificationError():
            return (
                f"The certificate of {server.host} is not trusted: {error.verify_message}. "
                "Use the host name that your mail provider gives."
            )
        case ssl.SSLError():
            return f"{server}, does not speak TLS in that way. Check the port and the security."
        case smtplib.SMTPAuthenticationError():
            return (
                "The server did not accept the username and password. Some providers want an app "
                f"password. {_said(error.smtp_code, error.smtp_error)}"
            )
        case smtplib.SMTPNotSupportedError() if "STARTTLS" in str(error):
            return f"{server}, does not offer STARTTLS. Check the port and the security."
        case smtplib.SMTPNotSupportedError():
            return "The server takes no password here. Choose STARTTLS, or clear the username."
        case smtplib.SMTPResponseException():
            return f"{server}, turned the site away. {_said(error.smtp_code, error.smtp_error)}"
        case TimeoutError() | smtplib.SMTPServerDisconnected():
            return (
                f"{server}, hung up or did not answer in time. Check the port and "
                "the security, and that your host lets mail out on that port."
            )
    return _ended(f"{server}, could not be used: {error.strerror or error}")


def _text(answer: bytes | str) -> str:
    text = answer.decode(errors="replace") if isinstance(answer, bytes) else answer
    return " ".join(text.replace("\0", " ").split())


def _said(code: int, answer: bytes | str) -> str:
    return _ended(f"It said: {code} {_text(answer)[:300]}")


def _ended(sentence: str) -> str:
    """Others' words may lack a full stop, and a page goes on after them."""
    sentence = sentence.rstrip()
    return sentence if sentence.endswith((".", "!", "?")) else f"{sentence}."
