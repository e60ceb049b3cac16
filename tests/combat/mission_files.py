"""Short ways to send missions through the site's own forms."""

from django.core.files.uploadedfile import SimpleUploadedFile

from combat.models import Mission
from notices.models import Notice
from tests.admission import admitted
from tests.forms import fields_of
from tests.war import CAST

ENTRY = {
    "title": "Ridge",
    "terrain": "open",
    "postures": "hasty_attack hasty_defense",
    "red-T72": 20,
    "red-BMP1": 10,
    "blue-Leopard 2": 14,
}


def send(war, who, url, fields):
    """Open a form, change some of it and post it."""
    client = war.client(who)
    return client.post(url, fields_of(client.get(url).text) | fields, follow=True)


def attach(war, content=b"first", name="altdorf.sce", who="webmaster", **fields):
    file = SimpleUploadedFile(name, content)
    return send(war, who, war.battle_url("combat:mission"), {"file": file} | fields)


def shelve(war, content=b"ridge", **fields):
    file = SimpleUploadedFile("ridge.sce", content)
    send(war, "webmaster", war.url("combat:library-add"), ENTRY | {"file": file} | fields)
    return Mission.objects.order_by("pk").last()


def assign(war, who):
    builder = war.seat(who).user.pk if who else ""
    url = war.battle_url("combat:builder")
    return war.client("webmaster").post(url, {"builder": builder}, follow=True)


def told(words):
    notices = Notice.objects.filter(text__contains=words)
    return sorted(notices.values_list("user__username", flat=True))


MEMBERS = {*CAST, "webmaster"}
ANYONE = MEMBERS | {"stranger", None}


def let_in(clients, method, url):
    return {who for who, client in clients.items() if admitted(getattr(client, method)(url))}
