"""Talking to a mail server, and saying in plain words what went wrong."""

import smtplib
import socket
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from email.message import EmailMessage
from urllib.parse import urlsplit

from django.conf import settings
from django.utils.encoding import punycode

from notices import site
from notices.models import MailServer, Security

CLOSING_DOWN = 421


class ServerTrouble(Exception):
    """No mail can go. Its text says what to check."""


class Rejected(Exception):
    """The server works, but will not take this one. Its text may quote the reader's address."""

    def __init__(self, code: int, answer: bytes | str) -> None:
        super().__init__(_said(code, answer))
        self.for_good = code >= 500


class Line:
    """A connection that is opened for the first message, and kept for the rest."""

    def __init__(self, server: MailServer) -> None:
        self.server = server
        self._smtp: smtplib.SMTP | None = None

    def send(self, mail: EmailMessage) -> None:
        with _explained(self.server):
            sender, to = (mail[name].addresses[0].addr_spec for name in ("From", "To"))
            (self._smtp or self._open()).sendmail(sender, [to], mail.as_bytes())

    def close(self) -> None:
        if self._smtp:
            with suppress(OSError):
                self._smtp.quit()
            self._smtp.close()

    def _open(self) -> smtplib.SMTP:
        server, name = self.server, punycode(urlsplit(site.address()).hostname or "localhost")
        if server.security == Security.TLS:
            self._smtp = smtplib.SMTP_SSL(
                server.host,
                server.port,
                name,
                timeout=settings.EMAIL_TIMEOUT,
                context=_checking_tls(),
            )
        else:
            self._smtp = smtplib.SMTP(server.host, server.port, name, settings.EMAIL_TIMEOUT)
        if server.security == Security.STARTTLS:
            self._smtp.starttls(context=_checking_tls())
        if server.username:
            self._smtp.login(server.username, server.password)
        return self._smtp


def _checking_tls() -> ssl.SSLContext:
    """smtplib's own would accept any certificate."""
    return ssl.create_default_context()


@contextmanager
def _explained(server: MailServer) -> Iterator[None]:
    try:
        yield
    except smtplib.SMTPRecipientsRefused as error:
        [(code, answer)] = error.recipients.values()
        if code == CLOSING_DOWN:
            raise ServerTrouble(f"{server}, is taking no mail for now.") from error
        raise Rejected(code, answer) from error
    except smtplib.SMTPDataError as error:
        raise Rejected(error.smtp_code, error.smtp_error) from error
    except OSError as error:  # smtplib's and ssl's errors are among these
        raise ServerTrouble(_advice(server, error)) from error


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
        case smtplib.SMTPSenderRefused():
            return (
                f"The server will not send from {server.sender}. Check the sender, the username "
                f"and the security. {_said(error.smtp_code, error.smtp_error)}"
            )
        case smtplib.SMTPResponseException():
            return f"{server}, turned the site away. {_said(error.smtp_code, error.smtp_error)}"
        case TimeoutError() | smtplib.SMTPServerDisconnected():
            return (
                f"{server}, hung up or did not answer in time. Check the port and "
                "the security, and that your host lets mail out on that port."
            )
    return _ended(f"{server}, could not be used: {error.strerror or error}")


def _said(code: int, answer: bytes | str) -> str:
    text = answer.decode(errors="replace") if isinstance(answer, bytes) else answer
    return _ended(f"It said: {code} {' '.join(text.replace(chr(0), ' ').split())[:300]}")


def _ended(sentence: str) -> str:
    """Others' words may lack a full stop, and a page goes on after them."""
    sentence = sentence.rstrip()
    return sentence if sentence.endswith((".", "!", "?")) else f"{sentence}."
