"""Users' text, for places that have no way to escape it."""

import re

UNRULY = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
"""Control codes, line breaks, and the marks that would turn the text that follows around."""
FORMULA = re.compile(r"(^|[;,])(?=[\s\"]*[=+\-@＝＋－＠])")
"""After a separator too, since a spreadsheet set up for semicolons would begin a cell there."""


def one_line(text: str) -> str:
    return UNRULY.sub(" ", text)


def no_formula(text: str) -> str:
    """For a cell of a CSV file."""
    return FORMULA.sub(r"\1'", text)
