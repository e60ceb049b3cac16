"""A browser shows only the second answer to a double click, so that one must not be a refusal."""

from django.contrib import messages

from tests.access.table import SCENARIOS, TABLE

OWN_MARKS = {*map(str, SCENARIOS), "POST /accounts/tokens/"}
"""These forms carry a mark of their own, which the table leaves out and their own tests hold."""


def outcome(response):
    told = messages.get_messages(response.wsgi_request)
    return response.status_code, [str(each) for each in told if each.level >= messages.ERROR]


def test_the_second_click_on_any_form_is_answered_as_the_first(world):
    rows = (row for row in TABLE if row.changes and row.who and str(row) not in OWN_MARKS)
    calls = (call for call in map(world.call, rows) if not call.is_to_the_api)
    answers = [(call.route, *map(outcome, world.double_click(call))) for call in calls]
    assert len(answers) > 60
    assert [(route, second) for route, first, second in answers if second != first] == []
