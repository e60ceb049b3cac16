"""What Discord takes: its webhooks' addresses, and a message within its limits."""

import re

from notices import site
from notices.models import Enclosure, Message
from wargame.formats.plain_text import one_line

WEBHOOK = re.compile(
    r"https://(?:canary\.|ptb\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?"
    r"(?P<path>/webhooks/\d{15,22}/[\w-]{20,200})/?(?P<thread>\?thread_id=\d{15,22})?",
    re.ASCII,
)
MARKUP = re.compile(r"[\\*_~`|<>\[\]#]|^-|(?:(?<=^\d)|(?<=^\d\d)|(?<=^\d{3}))\.")
"""The last two would begin a list, as a formation named “5. Panzer” does."""
MOST_CHARACTERS = 2000
LARGEST_FILE = 10 * 2**20
SUPPRESS_EMBEDS = 1 << 2


def path_of(address: str) -> str | None:
    """Only the path is kept, so nothing that a user types decides which host is called."""
    found = WEBHOOK.fullmatch(address.strip())
    return found["path"] + (found["thread"] or "") if found else None


def payload(message: Message, enclosure: Enclosure) -> dict[str, object]:
    return {
        "content": content(message, enclosure.lines),
        "allowed_mentions": {"parse": []},
        "flags": SUPPRESS_EMBEDS,
    }


def content(message: Message, lines: list[str]) -> str:
    """What does not fit is left to the link, which always does."""
    link = f"\n<{site.address()}{message.url}>"
    parts = [f"**{escaped(message.about)}**", escaped(message.text)]
    parts += [f"- {escaped(line)}" for line in lines]
    text, room = "\n".join(parts), MOST_CHARACTERS - _length(link)
    if _length(text) > room:
        text = text.encode("utf-16-le")[: 2 * (room - 2)].decode("utf-16-le", "ignore")
        whole_lines = text.count("\n") > 1
        text = text.rpartition("\n")[0] + "\n…" if whole_lines else text.rstrip("\\") + "…"
    return text + link


def escaped(text: str) -> str:
    """One line that reads as it was typed, and that looks like no mention."""
    line = " ".join(one_line(text).split())
    return MARKUP.sub(r"\\\g<0>", line).replace("@", "@\N{ZERO WIDTH SPACE}")


def _length(text: str) -> int:
    """In UTF-16, the stricter of the ways to count."""
    return len(text.encode("utf-16-le")) // 2
