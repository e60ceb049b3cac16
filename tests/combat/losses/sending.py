"""Sending logs as a side's leader would."""

from html import unescape

from django.core.files.uploadedfile import SimpleUploadedFile

from campaign import clock
from combat.losses import storage
from combat.uploads import Sent
from tests.forms import fields_of

TABLE = "Side,Type,Lost\nRed,T80,5\nBlue,M1A1,4\n"
EVIDENCE = Sent("losses.csv", f"{TABLE}\nPlayer,Kills,Losses\nHawk,2,1\n".encode())


def send_log(war, who, text=TABLE, name="losses.csv"):
    sent = Sent(name, text.encode())
    return storage.add_log(war.dossier(who), sent, arrived=clock.now()).log


def send_evidence(war, who, sent=EVIDENCE):
    """A log, and the same file as a replay. Returns its digest."""
    storage.keep_replays(war.dossier(who), [sent], [], arrived=clock.now())
    return storage.add_log(war.dossier(who), sent, arrived=clock.now()).log.upload_id


class Tab:
    """A browser tab, which begins on the report form."""

    def __init__(self, war, who):
        self.war, self.client = war, war.client(who)
        self.open(war.battle_url("combat:report"))

    def open(self, url):
        return self._show(url, self.client.get(url, follow=True))

    def upload(self, text, name="debrief.log"):
        return self.send_log(file=SimpleUploadedFile(name, text.encode()))

    def send_log(self, **fields):
        if "/report/" not in self.url:
            self.open(self.war.battle_url("combat:report"))
        return self.submit(log_step="read", **fields)

    def submit(self, changes=(), **more):
        fields = fields_of(self.html) | dict(changes) | more
        return self._show(self.url, self.client.post(self.url, fields, follow=True))

    @property
    def losses(self):
        fields = fields_of(self.html).items()
        return {name: int(n) for name, n in fields if name.startswith(("red-", "blue-")) and n}

    def _show(self, url, response):
        self.url = response.redirect_chain[-1][0] if response.redirect_chain else url
        self.html, self.status = response.text, response.status_code
        self.text = unescape(self.html)
        return self.text
