"""Making the table's requests on a furnished site, as anyone, and leaving the site as it was."""

import json
import re
from dataclasses import dataclass, replace
from http.cookies import SimpleCookie

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction

from tests.access.rows import File, Row
from tests.access.table import TABLE
from tests.access.writes import tables_written
from tests.clients import Client
from tests.recruiting.staff import user

NAME = re.compile(r"\{(\w+)\}")
USUAL = ("co", "webmaster", "enemy", "xo", "stranger")
"""Who makes a request unless someone is named: the first that may, or else the owner."""


@dataclass(frozen=True)
class Call:
    """A row, filled in for someone."""

    row: Row
    who: str
    method: str
    url: str
    data: object

    but = replace

    @property
    def route(self):
        return str(self.row)

    @property
    def is_to_the_api(self):
        return self.url.startswith("/api/v")


class World:
    def __init__(self, names):
        self.names, self.cookies = names, {"visitor": {}}
        # One for everyone, since a client's first request loads all the middleware.
        self.client = Client()

    def calls(self):
        return [self.call(row) for row in TABLE if row.who]

    def call(self, row, who=None, **instead):
        who = who or next((each for each in USUAL if each in row.who), "owner")
        values = self.values(row, who) | instead
        return Call(row, who, row.method, _fill(row.address, values), _fill(row.data, values))

    def values(self, row, who):
        """Someone who has no such thing of their own names the webmaster's."""
        owners = ("site", row.campaign, "webmaster", who)
        return {name: value for o in owners for name, value in self.names.get(o, {}).items()}

    def send(self, call, **options):
        """The response, whose `wrote` names the tables that it changed. They are changed back."""
        self.client.cookies = SimpleCookie(self.cookies_of(call.who))
        with transaction.atomic():
            with tables_written() as written:
                response = (self._call if call.is_to_the_api else self._browse)(call, **options)
                response.body = response.getvalue()
            transaction.set_rollback(True)
        response.wrote = set(written)
        return response

    def double_click(self, call):
        """Both responses to a form that a page posts twice. What they did is undone."""
        call = call.but(data=call.data | {"csrfmiddlewaretoken": "that of one page"})
        cookies, responses = self.cookies_of(call.who), []
        with transaction.atomic():
            for _ in range(2):
                self.client.cookies = SimpleCookie(cookies)
                responses.append(self._browse(call))
            transaction.set_rollback(True)
        return responses

    def _browse(self, call, **options):
        data = {
            name: SimpleUploadedFile(value.name, value.content) if type(value) is File else value
            for name, value in call.data.items()
        }
        return getattr(self.client, call.method.lower())(call.url, data, **options)

    def _call(self, call, headers=None):
        if headers is None and call.who != "visitor":
            headers = {"Authorization": f"Bearer {self.names[call.who]['secret']}"}
        body = call.data if isinstance(call.data, bytes) else json.dumps(call.data)
        return self.client.generic(call.method, call.url, body, "application/json", headers=headers)

    def cookies_of(self, who):
        if who not in self.cookies:
            browser = Client()
            browser.force_login(user(who))
            self.cookies[who] = {name: each.value for name, each in browser.cookies.items()}
        return self.cookies[who]


def _fill(part, values):
    if isinstance(part, dict):
        return {str(_fill(key, values)): _fill(value, values) for key, value in part.items()}
    if isinstance(part, list):
        return [_fill(each, values) for each in part]
    if not isinstance(part, str):
        return part
    if whole := NAME.fullmatch(part):
        return values[whole[1]]
    return NAME.sub(lambda name: str(values[name[1]]), part)
