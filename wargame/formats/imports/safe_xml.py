"""Reading XML that anyone may have written."""

from contextlib import suppress
from xml.etree.ElementTree import Element, ParseError, fromstring
from xml.parsers import expat

from wargame.formats.faults import BadFile, Fault
from wargame.formats.imports.bounds import MOST_MARKUP, Allowance


class _PrologRead(Exception):
    pass


def markup_allowance() -> Allowance:
    return Allowance(MOST_MARKUP, "XML tags and attributes")


def parse_xml(content: bytes, allowance: Allowance) -> Element:
    """With no definitions allowed, nothing can expand, and the fast C parser is safe to use."""
    allowance.spend(content.count(b"<") + content.count(b"=") + content.count(b"&"))
    prolog = expat.ParserCreate()
    prolog.StartDoctypeDeclHandler = _refuse_definitions
    prolog.StartElementHandler = _stop
    try:
        with suppress(_PrologRead):
            prolog.Parse(content, True)
        return fromstring(content)
    except (expat.ExpatError, ParseError, LookupError, ValueError) as error:
        raise BadFile(Fault("", f"is not valid XML: {error}")) from error


def parse_xml_text(text: str) -> Element:
    """The text is decoded already, so the encoding that it declares no longer holds."""
    return parse_xml(without_declaration(text).encode(), markup_allowance())


def without_declaration(text: str) -> str:
    body = text.lstrip()
    return body.partition("?>")[2] if body.startswith("<?xml") else body


def _refuse_definitions(name: str, system: str | None, public: str | None, inline: int) -> None:
    """Old versions of Tiled name an outside DTD, which is harmless because it is never fetched."""
    if inline:
        raise BadFile(Fault("", "defines XML entities, which can expand; the limit on them is 0"))


def _stop(name: str, attributes: object) -> None:
    raise _PrologRead
