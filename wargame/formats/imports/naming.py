"""Ids, and what a counter shows, for units that come with only a name."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from hashlib import sha256

from wargame.rulebook.forces import Kind
from wargame.rulebook.scenario import Arm, Echelon

LONGEST_ID = 50
ARMS = (
    (re.compile("mech|motor|grenadier"), Arm.MECHANIZED),
    (re.compile("tank|armou?r|panzer"), Arm.ARMOR),
    (re.compile("infant|rifle|airborne|jäger"), Arm.INFANTRY),
)
SIZES = {
    Kind.DIVISION: Echelon.DIVISION,
    Kind.BRIGADE: Echelon.BRIGADE,
    Kind.ACR: Echelon.REGIMENT,
    Kind.RECON: Echelon.BATTALION,
    Kind.HQ: Echelon.DIVISION,
}


def slug(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", plain))


def ids_for(names: Sequence[tuple[str, str]]) -> list[str]:
    """An id for each (owner, name), from those alone, so that the order of rows changes none.

    It is the name if that is enough, else the owner and the name, else those and their hash.
    """
    short = [slug(name) for _, name in names]
    seen = Counter(short)
    longer = [
        id if id and seen[id] == 1 else id and slug(f"{owner} {name}")
        for id, (owner, name) in zip(short, names, strict=True)
    ]
    seen = Counter(longer)
    return [
        id if id and seen[id] == 1 and len(id) <= LONGEST_ID else hashed(id, *pair)
        for id, pair in zip(longer, names, strict=True)
    ]


def hashed(id: str, owner: str, name: str) -> str:
    digest = sha256(f"{owner}\n{name}".casefold().encode()).hexdigest()[:8]
    return f"{id[: LONGEST_ID - 9]}-{digest}".lstrip("-")


def label_for(name: str, longest: int) -> str:
    """The name if it fits on a counter, else its numbers and initials: "39 GMRD"."""
    if len(name) <= longest:
        return name
    words = re.findall(r"\d[\d/-]*\w*|\w+", name)
    numbers = [re.sub(r"(?<=\d)[^\d/-]+$", "", word) for word in words if word[0].isdecimal()]
    letters = (w if w.isupper() else w[0].upper() for w in words if not w[0].isdecimal())
    return f"{'/'.join(numbers)} {''.join(letters)}".strip()[:longest].strip() or name[:longest]


def arm_for(name: str, kind: Kind) -> Arm:
    if kind is Kind.HQ:
        return Arm.HEADQUARTERS
    if kind in (Kind.ACR, Kind.RECON):
        return Arm.CAVALRY
    return next((arm for words, arm in ARMS if words.search(name.casefold())), Arm.ARMOR)


def size_for(name: str, kind: Kind) -> Echelon:
    """The first size that the name has, as in "1st Brigade, 3rd Division", or else the kind's."""
    named = re.search(rf"\b({'|'.join(Echelon)})\b", name.casefold())
    return Echelon(named[1]) if named else SIZES[kind]
