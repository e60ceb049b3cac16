"""A webmaster at work on a scenario, through the editor's own routes."""

import json
from io import BytesIO

from django.urls import reverse
from PIL import Image

from accounts.models import User
from scenarios import drafts
from scenarios.models import Draft
from tests.clients import Client
from tests.war import SCENARIO

SCRIPT = {"Accept": "application/json"}
PENS = {"mode": "draw", "brush": "0", "line": "rivers", "size": "same"}


def picture(size=(400, 300), format="PNG", **options):
    file = BytesIO()
    Image.new("RGB", size, "tan").save(file, format, **options)
    file.name = "map.png"
    file.seek(0)
    return file


class Author:
    def __init__(self, document=SCENARIO, name="author"):
        self.user = User.objects.get_or_create(username=name, is_superuser=True)[0]
        self.client = Client()
        self.client.force_login(self.user)
        self.pk = drafts.create(self.user, document).pk

    @property
    def draft(self):
        return Draft.objects.get(pk=self.pk)

    @property
    def document(self):
        return self.draft.document

    def unit(self, id):
        return next(unit for unit in self.document["units"] if unit["id"] == id)

    def url(self, name, *args):
        return reverse(f"scenarios:{name}", args=[self.pk, *args])

    def get(self, name, *args, **query):
        response = self.client.get(self.url(name, *args), query)
        assert response.status_code == 200
        return response

    def send(self, name, *args, **fields):
        """As the page's script does."""
        fields = {"version": self.draft.version} | fields
        return self.client.post(self.url(name, *args), fields, headers=SCRIPT).json()

    def refusal(self, operation, /, **fields):
        before, shared = self.document, self.draft.shared_document
        data = {"version": self.draft.version} | PENS | fields
        answer = self.client.post(self.url("operation", operation), data, headers=SCRIPT).json()
        assert "refusal" not in answer or self.document == before
        assert shared == before, "it altered what other readers share"
        assert repr(self.draft.shared_document) == repr(self.document)
        return answer.get("refusal")

    def do(self, operation, /, **fields):
        assert self.refusal(operation, **fields) is None
        return self.document

    def form(self, name, *args):
        """The settings on a page, as a browser would send them."""
        form = self.get(name, *args).context["form"]
        values = {field.name: field.value() for field in form} | dict([form.shown_input()])
        sent = {key: value for key, value in values.items() if value is not False}
        return {key: "on" if v is True else "" if v is None else v for key, v in sent.items()}

    def fill(self, name, *args, form=None, **changes):
        """Two underscores stand for a dot, and None clears a box."""
        fields = (form or self.form(name, *args)) | {
            k.replace("__", "."): v for k, v in changes.items()
        }
        sent = {key: value for key, value in fields.items() if value is not None}
        return self.client.post(self.url(name, *args), sent, headers=SCRIPT).json()


class Tab:
    """A page of settings that stays open, and takes in each answer as its script does."""

    def __init__(self, author, *page):
        self.author, self.page, self.form = author, page, author.form(*page)

    def fill(self, **changes):
        self.form |= {key.replace("__", "."): value for key, value in changes.items()}
        answer = self.author.fill(*self.page, form=self.form)
        shown = json.loads(self.form["shown"]) | answer["shown"]
        self.form |= answer["values"] | {"shown": json.dumps(shown)}
        return answer
