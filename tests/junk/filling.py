"""The requests that a page offers: its links, and its forms as a user would fill them in."""

import json
import re
from urllib.parse import urljoin

from selectolax.lexbor import LexborHTMLParser

from tests.junk.awkward import awkward
from tests.junk.calls import Call, grouped

NUMBERS = ("number", "datetime-local", "time")
TYPED = ("text", "textarea", "email", "url", "search", *NUMBERS)
AS_SHOWN = object()
"""The answer for a field that is to be left alone, even if it is empty."""
HTMX = {"HX-Request": "true"}
SCRIPTED = re.compile(r"/scenarios/\d+/(do/(terrain|road|river|unit|works)|options/.*|rules|calc)")
"""The editor's forms go to the same code with or without its script. These are sent with it."""


def offered_by(html, url, answer_to, wanted):
    """`answer_to(call, name)` gives a field's value where a guess would be refused, or None."""
    page = LexborHTMLParser(html)
    links = page.css("a[href], link[href], img[src], image[href], [hx-get]:not(form)")
    given = (each.attributes for each in links)
    targets = {g.get("href") or g.get("src") or g["hx-get"]: "hx-get" in g for g in given}
    for target, by_htmx in targets.items():
        if target.startswith(("/", "?")) and not target.startswith("/static/"):
            call = Call.to(urljoin(url, target), headers=HTMX if by_htmx else {})
            yield from filter(wanted, [call])
    for form in page.css("form"):
        filled = {}
        for call, pressed in _submissions(form, url):
            if wanted(call):
                if call.url not in filled:
                    filled[call.url] = _filled(form, call, answer_to)
                values, more = filled[call.url]
                blank = call.but(**more, query={} if call.method == "GET" else call.query)
                yield _with(blank, values | pressed)


def _submissions(form, url):
    """One for each button, and one for each part that htmx sends."""
    action, method = form.attributes.get("action") or "", form.attributes.get("method", "get")
    buttons = [b.attributes for b in form.css("button:not([type=button], [disabled])")]
    if len(buttons) == 1 and SCRIPTED.search(target := urljoin(url, action)):
        yield Call.to(target, "POST", headers={"Accept": "application/json"}), {}
        return
    for button in buttons:
        target, name = urljoin(url, button.get("formaction", action)), button.get("name", "")
        pressed = {name: [button.get("value") or ""]} if name else {}
        yield Call.to(target, method.upper(), button=name), pressed
    for node in form.css("[hx-post], [hx-get]"):
        verb = "post" if "hx-post" in node.attributes else "get"
        call = Call.to(urljoin(url, node.attributes[f"hx-{verb}"]), verb.upper(), headers=HTMX)
        yield call, grouped(json.loads(node.attributes.get("hx-vals", "{}"), parse_int=str).items())


def _with(call, values):
    part = "query" if call.method == "GET" else "fields"
    return call.but(**{part: getattr(call, part) | values})


def _filled(form, call, answer_to):
    values, kinds = {}, {}
    for node in form.css("input[name], select[name], textarea[name]"):
        given = node.attributes
        if "disabled" in given:
            continue
        name, kind = given["name"], given.get("type", "text") if node.tag == "input" else node.tag
        kinds[name] = kind
        answer = AS_SHOWN if kind == "hidden" else answer_to(call, name)
        if answer and answer is not AS_SHOWN:
            values[name] = answer
        elif kind in ("radio", "checkbox"):
            values.setdefault(name, [])
            if "checked" in given or (kind == "radio" and not values[name]):
                ticked = [given.get("value", "on") or ""]
                values[name] = ticked if kind == "radio" else values[name] + ticked
        elif kind == "file":
            values[name] = []
        else:
            values.setdefault(name, []).append(_value(node, kind, guess=not answer))
    return values, {
        "typed": frozenset(name for name, kind in kinds.items() if kind in TYPED),
        "numbers": frozenset(name for name, kind in kinds.items() if kind in NUMBERS),
        "shown": frozenset(name for name, kind in kinds.items() if kind != "hidden"),
    }


def _value(node, kind, guess):
    given = node.attributes
    if kind == "select":
        chosen = [each.attributes["value"] or "" for each in node.css("option[selected]")]
        if chosen and (chosen[0] or "required" not in given):
            return chosen[0]
        return next(filter(None, (each.attributes["value"] for each in node.css("option"))), "")
    shown = node.text() if kind == "textarea" else given.get("value") or ""
    if shown or not guess:
        return shown
    if kind == "number":
        return "1" if "required" in given else ""
    if kind in ("text", "textarea") and ("required" in given or "maxlength" in given):
        return awkward(given["name"][-12:], int(given.get("maxlength", 200)))
    return ""


def typed_in(html):
    """What a page's fields hold."""
    fields = LexborHTMLParser(html).css("input, textarea")
    return {" ".join((each.attributes.get("value") or each.text()).split()) for each in fields}
