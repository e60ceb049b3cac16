"""What a row of the table is made of."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class File:
    name: str
    content: bytes


@dataclass(frozen=True)
class Row:
    """A request that works, and who may make it. Each `{name}` in it is one of the world's."""

    method: str
    address: str
    who: set
    data: dict | bytes = field(default_factory=dict)
    is_page: bool = False
    changes: bool = False

    def __str__(self):
        action = isinstance(self.data, dict) and self.data.get("do")
        return f"{self.method} {self.address}" + (f" ({action})" if action else "")

    @property
    def campaign(self):
        """The slug of the campaign that it is about, if any."""
        inside = self.address.removeprefix("/api/v1/campaigns/").removeprefix("/c/")
        return None if inside == self.address else inside.split("/")[0]


def page(address, who):
    return Row("GET", address, who, is_page=True)


def get(address, who):
    """A file, a fragment, a redirect or JSON."""
    return Row("GET", address, who)


def post(address, who, data=None, /, **fields):
    """A form that changes something. `data` is for fields whose names are not Python's."""
    return Row("POST", address, who, (data or {}) | fields, changes=True)


def ask(address, who, data=None, /, **fields):
    """A form that only gets an answer."""
    return Row("POST", address, who, (data or {}) | fields)


def upload(address, who, content):
    """A call to the API whose body is a file."""
    return Row("POST", address, who, content, changes=True)


def put(address, who, /, **body):
    return Row("PUT", address, who, body, changes=True)


def patch(address, who, /, **body):
    return Row("PATCH", address, who, body, changes=True)
