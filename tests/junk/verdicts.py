"""What an answer says to the user."""

from defusedxml.ElementTree import fromstring
from selectolax.lexbor import LexborHTMLParser

from tests.junk.awkward import read_as_text

COMPLAINT = ".errorlist, .notice.error, .flash.warning, .failed, [role=alert]:not([hidden])"


def text_of(answer):
    """What a response says, read by a parser of its own kind."""
    kind = answer.response.get("Content-Type", "")
    if kind.startswith("image/svg"):
        drawing = fromstring(answer.response.content)
        return read_as_text(answer.response.text) + "".join(drawing.itertext())
    if kind.startswith("application/json") and answer.call.path.endswith("/drawing/"):
        return "".join(read_as_text(answer.response.json()[p]) for p in ("drawing", "tray"))
    return read_as_text(answer.html) if answer.html else ""


def complains(answer):
    if answer.response.status_code >= 400:
        return True
    if answer.html:
        return any(each.text().strip() for each in LexborHTMLParser(answer.html).css(COMPLAINT))
    is_json = answer.response.get("Content-Type") == "application/json"
    said = answer.response.json() if is_json else {}
    return isinstance(said, dict) and bool(said.get("refusal") or said.get("errors"))


def says_why(answer):
    """An error is one of the site's own pages or fragments, or the API's JSON."""
    if answer.call.path.startswith("/api/v1/"):
        return bool(answer.response.json()["error"])
    if answer.call.path == "/healthz":
        return b"database" in answer.response.content
    return "<main" in answer.html or bool(answer.html and answer.call.headers.get("HX-Request"))
