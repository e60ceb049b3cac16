"""What a browser would post from a page."""

from html.parser import HTMLParser


class _Inputs(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found = []

    def handle_starttag(self, tag, attrs):
        if tag == "input" and "name" in dict(attrs):
            self.found.append(dict(attrs))


def inputs_of(page):
    parser = _Inputs()
    parser.feed(page)
    return parser.found


def fields_of(page):
    return {
        each["name"]: each.get("value") or ""
        for each in inputs_of(page)
        if each.get("type") not in ("radio", "checkbox") or "checked" in each
    }
