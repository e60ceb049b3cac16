"""A mail server and a stand-in for Discord, both on loopback."""

import json
import ssl
from dataclasses import dataclass
from datetime import UTC, datetime
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address
from threading import Thread
from urllib.parse import parse_qs, urlsplit

from aiosmtpd.controller import Controller
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from accounts.models import User
from bench.rig.processes import free_port
from campaign.roster import channels
from notices.discord import payloads, webhooks
from notices.mail import sending as mail
from notices.models import MailServer
from wargame.rulebook.sides import Side

SITE = "https://fulda.example.org"
HOOKS = {"red": "1" * 18, "blue": "2" * 18, "public": "3" * 18}
SETTERS = {"red": "co", "blue": "enemy", "public": "webmaster"}
TOKEN = "s3cret-" * 9


class Smtp:
    """`refusing` has the answer to give for an address. `on_mail` is called as each arrives.

    `after_data` is given each envelope, and may return an answer that refuses it.
    """

    def __init__(self, **options):
        self.envelopes, self.refusing, self.on_mail = [], {}, lambda: None
        self.after_data = lambda envelope, server: None
        self.port, self.options, self.controller = free_port(), options, None

    def start(self):
        self.controller = Controller(
            self, "127.0.0.1", self.port, server_hostname="localhost", **self.options
        )
        self.controller.start()

    def stop(self):
        if self.controller:
            self.controller.stop()
        self.controller = None

    def save_as_the_sites(self):
        where = {"host": "127.0.0.1", "port": self.port, "security": "none"}
        MailServer(pk=1, sender="hq@example.org", site_address=SITE, **where).save()

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if address in self.refusing:
            return self.refusing[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.on_mail()
        if refusal := self.after_data(envelope, server):
            return refusal
        self.envelopes.append(envelope)
        return "250 OK"

    def raw(self, who):
        return [each.content for each in self.envelopes if each.rcpt_tos == [f"{who}@example.org"]]

    def mail(self, who):
        return [message_from_bytes(raw, policy=policy.default) for raw in self.raw(who)]

    def texts(self, who):
        return [each.get_body(["plain"]).get_content() for each in self.mail(who)]


@dataclass(frozen=True)
class Posted:
    path: str
    payload: dict
    picture: bytes | None


class Discord(ThreadingHTTPServer):
    """It gives the `answers` first, each a status, headers and a body, and then takes all.

    As a `forum`, it keeps `threads`: each one's name and posts, by its id.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Webhook)
        self.answers, self.calls, self.taken = [], [], []
        self.forum, self.threads, self.locked = False, {}, set()
        self.api = f"http://127.0.0.1:{self.server_port}/api"
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def server_bind(self):
        """Without the look-up of its own name."""
        self.socket.bind(self.server_address)
        self.server_port = self.socket.getsockname()[1]

    def answer(self, posted):
        if self.answers:
            return self.answers.pop(0)
        [thread] = parse_qs(urlsplit(posted.path).query).get("thread_id", [None])
        name = posted.payload.get("thread_name")
        if not self.forum:
            return (400, {}, {"code": 220003}) if name else (200, {}, {})
        if code := self._fault_in_a_forum(thread, name):
            return 400, {}, {"code": code}
        if name:
            thread = str(10**18 + len(self.calls))
            self.threads[thread] = name, []
        self.threads[thread][1].append(posted)
        return 200, {}, {"channel_id": thread}

    def _fault_in_a_forum(self, thread, name):
        if bool(thread) == bool(name):
            return 220002 if name else 220001
        if name:
            return 50035 if len(name.encode("utf-16-le")) > 2 * 100 else None
        return 160005 if thread in self.locked else None if thread in self.threads else 10003

    def posts(self, channel):
        return [each for each in self.taken if HOOKS[channel] in each.path]

    def texts(self, channel):
        return [each.payload["content"] for each in self.posts(channel)]


class _Webhook(BaseHTTPRequestHandler):
    def do_POST(self):
        posted = self._read()
        self.server.calls.append(posted)
        self.server.user_agent = self.headers["User-Agent"]
        status, headers, body = self.server.answer(posted)
        if len(posted.payload["content"].encode("utf-16-le")) > 2 * 2000:
            status = 400
        if status == 200:
            self.server.taken.append(posted)
        body = body.encode() if isinstance(body, str) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(body)}).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def _read(self):
        kind = self.headers["Content-Type"]
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if kind == "application/json":
            return Posted(self.path, json.loads(body), None)
        form = message_from_bytes(f"Content-Type: {kind}\r\n\r\n".encode() + body)
        parts = {
            part.get_param("name", header="Content-Disposition"): part.get_payload(decode=True)
            for part in form.get_payload()
        }
        return Posted(self.path, json.loads(parts["payload_json"]), parts["files[0]"])

    def log_message(self, *args):
        pass


def certified(folder):
    """A server's TLS context for 127.0.0.1, and the file of its self-signed certificate."""
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=test")
    valid = datetime(2020, 1, 1, tzinfo=UTC), datetime(2099, 1, 1, tzinfo=UTC)
    names = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))])
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, *valid)
    certificate = builder.add_extension(names, critical=False).sign(key, hashes.SHA256())
    pem, file = serialization.Encoding.PEM, folder / "server.pem"
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    file.write_bytes(certificate.public_bytes(pem) + private)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(file)
    return context, file


def give_addresses(*names):
    for name in names:
        User.objects.filter(username=name).update(email=f"{name}@example.org", email_confirmed=True)


def address_of(channel):
    return f"https://discord.com/api/webhooks/{HOOKS[channel]}/{TOKEN}"


def connect(war, *names):
    for name in names:
        side = None if name == "public" else Side(name)
        channels.connect(war.seat(SETTERS[name]), side, payloads.path_of(address_of(name)))


def deliver():
    mail.send_due()
    webhooks.post_due()
