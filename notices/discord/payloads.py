"""What Discord takes: its webhooks' addresses, and a message within its limits."""

import re
from collections.abc import Sequence
from importlib.metadata import version

from notices import site
from notices.discord import timestamps
from notices.models import Enclosure, Message
from wargame.formats.plain_text import one_line

WEBHOOK = re.compile(
    r"https://(?:canary\.|ptb\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?"
    r"(?P<path>/webhooks/\d{15,22}/[\w-]{20,200})/?(?P<thread>\?thread_id=\d{15,22})?",
    re.ASCII,
)
MARKUP = re.compile(r"[\\*_~`|<>\[\]#]|^-|(?:(?<=^\d)|(?<=^\d\d)|(?<=^\d{3}))\.")
"""The last two would begin a list, as a formation named “5. Panzer” does."""
LINK = re.compile(r"""(https?://[^\s<>]+[^\s<>.,:;!?"'’”)\]])""")
"""Discord reads no markup inside a link, so a backslash there would become part of it."""
MOST_CHARACTERS = 2000
LARGEST_FILE = 10 * 2**20
SUPPRESS_EMBEDS = 1 << 2


# JSON error codes: https://discord.com/developers/docs/topics/opcodes-and-status-codes
DELETED = "Discord says that its webhook was deleted, or never existed."
UNUSABLE = {
    10003: "Discord says that its channel or thread was deleted, or never existed.",
    10015: DELETED,
    40067: "Its forum requires a tag on each post. Turn that off in the channel’s settings.",
    50001: "Discord says that its webhook has no access to that channel or thread.",
    50013: "Discord says that its webhook may not post in that channel or thread.",
    50024: "Discord says that its webhook cannot post in that kind of channel.",
    50027: "Discord says that its webhook’s URL is wrong. Copy all of it.",
    50083: "Its thread is archived. Reopen it in Discord.",
    160005: "Its thread is locked. Unlock it in Discord.",
}
"""No message can be posted until someone changes something."""
FILE_TOO_LARGE = "The map was too large for that Discord server."
OF_THE_MESSAGE = {
    20009: "Discord’s filter for explicit content blocked a message.",
    40005: FILE_TOO_LARGE,
    50045: FILE_TOO_LARGE,
    200000: "That Discord server’s AutoMod blocked a message.",
    200001: "That Discord server’s AutoMod blocked the name of a thread.",
    240000: "Discord’s filter for harmful links blocked a message.",
    400001: "Discord has limited uploads to that server, so the map was refused.",
}
"""Other messages may still be posted."""
OF_THE_HOST = {40333: "Discord’s firewall is blocking this site’s address. Tell the site’s host."}


def user_agent() -> str:
    """In the form that Discord requires of every client."""
    return f"DiscordBot ({site.address()}, {version('fulda')})"


def path_of(address: str) -> str | None:
    """Only the path is kept, so nothing that a user types decides which host is called."""
    found = WEBHOOK.fullmatch(address.strip())
    return found["path"] + (found["thread"] or "") if found else None


def payload(message: Message, enclosure: Enclosure, mentions: list[str]) -> dict[str, object]:
    """Only the Discord ids in `mentions` can be pinged, whatever the text holds."""
    return {
        "content": content(message, enclosure.lines, mentions),
        "allowed_mentions": {"parse": [], "users": mentions} if mentions else {"parse": []},
        "flags": SUPPRESS_EMBEDS,
    }


def content(message: Message, lines: list[str], mentions: Sequence[str] = ()) -> str:
    """What does not fit is left to the link, which always does, as do the mentions."""
    link = f"\n<{site.address()}{message.url}>"
    link += "".join(f" <@{each}>" for each in mentions)
    parts = [f"**{escaped(message.about)}**", _with_timestamps(message.text)]
    parts += [f"### {escaped(headline)}" for headline in lines[:1]]
    parts += [f"- {escaped(line)}" for line in lines[1:]]
    text, room = "\n".join(parts), MOST_CHARACTERS - _length(link)
    if _length(text) > room:
        text = text.encode("utf-16-le")[: 2 * (room - 2)].decode("utf-16-le", "ignore")
        whole_lines = text.count("\n") > 1
        text = text.rpartition("\n")[0] + "\n…" if whole_lines else _cut_short(text)
    return text + link


def escaped(text: str) -> str:
    """One line that reads as it was typed, and that looks like no mention."""
    line = " ".join(one_line(text).split())
    parts = LINK.split(line)
    # In angle brackets a link ends where it should, whatever follows it.
    parts[1::2] = (f"<{link}>" for link in parts[1::2])
    parts[::2] = (
        MARKUP.sub(r"\\\g<0>", part).replace("@", "@\N{ZERO WIDTH SPACE}") for part in parts[::2]
    )
    return "".join(parts)


def _with_timestamps(text: str) -> str:
    """Escaped. A post with a single time also says how far off it is."""
    parts = timestamps.STORED.split(text)
    parts[1::2] = (timestamps.markup(each, countdown=len(parts) == 3) for each in parts[1::2])
    parts[::2] = map(_escaped_between, parts[::2])
    return "".join(parts).strip()


def _escaped_between(text: str) -> str:
    """With the spaces that part it from its neighbors."""
    before, after = (" " * end.isspace() for end in (text[:1], text[-1:]))
    return before + escaped(text) + after


def _cut_short(text: str) -> str:
    """Without half a link, a timestamp or an escape at its end."""
    return re.sub(r"(?<!\\)<[^\s<>]*$", "", text).rstrip("\\") + "…"


def _length(text: str) -> int:
    """In UTF-16, the stricter of the ways to count."""
    return len(text.encode("utf-16-le")) // 2
