"""What another site can do with a user's browser, and a read-only token's holder with a token."""

from api.models import Token
from tests.access.table import API
from tests.clients import Client

PROVED_BY_THEIR_LINK = {"/unsubscribe/{unsubscribe_link}/"}
"""A mail program posts these, and has no form token to send (RFC 8058)."""
LEADING_ON = [
    *("/accounts/sign-in/", "/accounts/sign-up/", "/accounts/sign-out/"),
    *("/scenarios/{draft}/undo/", "/scenarios/{draft}/redo/"),
]
ELSEWHERE = [
    *("https://example.org/", "//example.org/", "///example.org/", "/\\example.org/"),
    *("\\\\example.org", "/\t/example.org/", "http:example.org", "javascript:alert(1)"),
]


def test_no_form_is_taken_without_its_token(world):
    world.client = Client(enforce_csrf_checks=True)
    forms = [call for call in world.calls() if call.method != "GET" and not call.is_to_the_api]
    answers = [(call.row.address, world.send(call)) for call in forms]
    taken = {address for address, each in answers if each.status_code != 403 or each.wrote}
    assert taken == PROVED_BY_THEIR_LINK


def test_to_the_api_a_signed_in_browser_is_a_visitor(world):
    for call in (world.call(row) for row in API if row.who):
        as_a_visitor = world.send(world.call(call.row, "visitor"))
        response = world.send(call, headers={})
        assert (response.status_code, response.wrote) == (as_a_visitor.status_code, set())
        assert not call.is_to_the_api or response.body == as_a_visitor.body, call.route


def test_a_read_only_token_makes_every_read_and_no_write(world):
    Token.objects.update(read_only=True)
    for call in (world.call(row) for row in API if row.who):
        response, status = world.send(call), 200 if call.method == "GET" else 403
        assert (response.status_code, response.wrote) == (status, set()), call.route


def test_a_form_leads_on_only_to_a_page_of_this_site(world):
    def landing(call, wanted):
        return world.send(call.but(data=call.data | {"next": wanted}))["Location"]

    forms = {call.row.address: call for call in world.calls() if call.method == "POST"}
    for call in map(forms.get, LEADING_ON):
        assert landing(call, "/inbox/") == "/inbox/"
        assert {landing(call, wanted) for wanted in ELSEWHERE} == {landing(call, "")}
