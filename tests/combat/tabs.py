"""A page that someone has open, whose forms are sent as a browser would send them."""

from html import unescape
from html.parser import HTMLParser

from tests.forms import inputs_of


class _Forms(HTMLParser):
    """Each button's label, with the address and the fields that it posts."""

    def __init__(self, page):
        super().__init__()
        self.buttons, self.open = [], None
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name, value = attrs.get("name"), attrs.get("value") or ""
        if tag == "form":
            self.action, self.fields = attrs.get("action"), {}
        elif tag == "input" and name and attrs.get("type") != "file":
            if attrs.get("type") not in ("radio", "checkbox") or "checked" in attrs:
                self.fields.setdefault(name, []).append(value)
        elif tag == "select":
            self.select = name
        elif tag == "option" and ("selected" in attrs or self.select not in self.fields):
            self.fields[self.select] = [value]
        elif tag in ("button", "textarea"):
            self.open, self.text = attrs, ""

    def handle_data(self, data):
        if self.open is not None:
            self.text += data

    def handle_endtag(self, tag):
        if tag == "textarea":
            self.fields[self.open["name"]] = [self.text.strip()]
        elif tag == "button" and hasattr(self, "fields"):
            own = {self.open["name"]: self.open.get("value", "")} if "name" in self.open else {}
            action = self.open.get("formaction", self.action)
            self.buttons.append((self.text, action, self.fields, own))
        if tag in ("button", "textarea"):
            self.open = None


class Tab:
    def __init__(self, war, who, url):
        self.client, self.url = war.client(who), url
        self.html = self.client.get(url).text

    @property
    def text(self):
        return unescape(self.html)

    def press(self, label, typed=(), **more):
        """Press the first button whose label starts so, and show the page that follows."""
        _, action, fields, own = next(
            each for each in _Forms(self.html).buttons if each[0].startswith(label)
        )
        data = fields | own | dict(typed) | more
        response = self.client.post(action or self.url, data, follow=True)
        self.url, self.html = response.request["PATH_INFO"], response.text
        return self.text

    def box(self, name):
        """What ticking a checkbox adds to the post."""
        boxes = (each for each in inputs_of(self.html) if each.get("type") == "checkbox")
        return {name: next(each["value"] for each in boxes if each["name"] == name)}


def use_mine(page):
    """The choices that settle every conflict for the typed value."""
    choices = (each for each in inputs_of(page) if each["name"].startswith("resolve-"))
    return {each["name"]: each["value"] for each in choices if each["value"] != "keep"}
