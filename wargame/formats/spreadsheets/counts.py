"""Whole numbers as spreadsheets write them, in any country."""

import re
from collections.abc import Iterable
from unicodedata import normalize

from wargame.formats.spreadsheets.sheets import Cell, quoted

DASHES = re.compile(r"[-\u2010-\u2015\u2212]+")
GROUPED = re.compile(r"([1-9][0-9]{0,2}(?:([,. '’])[0-9]{3})(?:\2[0-9]{3})*)(?:([.,])([0-9]+))?")
PLAIN = re.compile(r"([0-9]+)(?:([.,])([0-9]*))?")
EITHER_WAY = re.compile(r"([1-9][0-9]{0,2})([.,])([0-9]{3})")
POWER = re.compile(r"([0-9])[.,]?([0-9]*)[Ee]\+?([0-9]{1,2})")
OTHER = {".": ",", ",": "."}
LONGEST = 40


def decimal_mark(cells: Iterable[Cell], delimiter: str) -> str:
    """The mark that the sheet's own numbers show, or else the one that goes with its delimiter."""
    shown = set()
    for text in {cell.text for cell in cells if not cell.is_number}:
        if either := EITHER_WAY.fullmatch(text):
            # A count is whole, so the comma of 1,200 is no decimal mark.
            if either[3] != "000" and (either[2], delimiter) != (".", ","):
                shown.add(OTHER[either[2]])
        elif (plain := PLAIN.fullmatch(text)) and plain[2]:
            shown.add(plain[2])
    if len(shown) == 1:
        return shown.pop()
    return "," if delimiter == ";" else "."


def read_count(cell: Cell, decimal: str, most: int) -> int:
    """Raises `ValueError`, with the cause."""
    if cell.trouble:
        raise ValueError(cell.trouble)
    if not cell.text or DASHES.fullmatch(cell.text):
        return 0
    if len(cell.text) > LONGEST:
        raise ValueError(f"{quoted(cell.text)} is not a count; write a whole number from 0 up")
    digits = _digits(cell, decimal)
    if int(digits) > most:
        raise ValueError(f"{quoted(cell.text)} is more than the limit of {most:,}")
    return int(digits)


def _digits(cell: Cell, decimal: str) -> str:
    text = normalize("NFKC", cell.text).removeprefix("+")
    if power := POWER.fullmatch(text):
        figures, places = power[1] + power[2], int(power[3]) + 1
        if len(figures) < places:
            raise ValueError(f"{quoted(text)} may have been rounded; write it out in full")
        text = f"{figures[:places]}.{figures[places:]}0000"
    if not cell.is_number and (either := EITHER_WAY.fullmatch(text)):
        whole, mark, rest = either.groups()
        if mark == decimal and (mark == "." or rest == "000"):
            small = f"{whole}.{rest}".rstrip("0").rstrip(".")
            raise ValueError(
                f"{text!r} could be {whole}{rest} or {small}; write it without the mark"
            )
        return whole + rest
    if plain := PLAIN.fullmatch(text):
        digits, fraction = plain[1], plain[3]
    elif (grouped := GROUPED.fullmatch(text)) and grouped[2] != grouped[3]:
        digits, fraction = grouped[1].replace(grouped[2], ""), grouped[4]
    else:
        raise ValueError(f"{quoted(text)} is not a count; write a whole number from 0 up")
    if fraction and fraction.strip("0"):
        raise ValueError(f"{quoted(cell.text)} is not a whole number; round it")
    return digits
