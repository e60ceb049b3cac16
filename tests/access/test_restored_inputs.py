"""After Back or a reload, a browser puts old inputs into a page whose hidden values are fresh.

Such a post claims to have seen what its user never saw. `autocomplete="off"` stops the restoring.
"""

from selectolax.lexbor import LexborHTMLParser

from tests.access.table import TABLE
from umpire.desk.controls import BY_KEY

STATELESS = ("csrfmiddlewaretoken", "next")
NEVER_RESTORED = ("hidden", "password", "submit")
READERS = {"co", "enemy", "webmaster"}
"""Between them, and with the row's usual caller, they are shown every form."""


def restorable(html):
    """For each form that posts hidden state, the inputs that a browser would restore."""
    page = LexborHTMLParser(html)
    for form in page.css("form[method=post]"):
        inputs = form.css("input[name], select[name], textarea[name]")
        inputs += page.css(f"[name][form='{form.id}']:not(button)") if form.id else []
        given = [each.attributes for each in inputs]
        if any(each.get("type") == "hidden" and each["name"] not in STATELESS for each in given):
            yield [
                each["name"]
                for each in given
                if each.get("type") not in NEVER_RESTORED
                and each.get("autocomplete", form.attributes.get("autocomplete")) != "off"
            ]


def test_no_form_lets_a_browser_restore_old_inputs_beside_fresh_hidden_values(world):
    pages = [row for row in TABLE if row.is_page and row.who]
    calls = [
        world.call(row, who) for row in pages for who in row.who & READERS | {world.call(row).who}
    ]
    control = next(call for call in calls if "/do/extend/" in call.url)
    calls += [control.but(url=control.url.replace("extend", name)) for name in BY_KEY]
    found = [(call.url, names) for call in calls for names in restorable(world.send(call).body)]
    assert len(found) > 100
    assert {url: names for url, names in found if names} == {}
