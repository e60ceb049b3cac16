"""What the commands share: exit statuses, and printing text that came from a file."""

import argparse
from collections.abc import Sequence
from typing import TYPE_CHECKING, TextIO

from wargame.formats import plain_text

if TYPE_CHECKING:
    Commands = argparse._SubParsersAction[argparse.ArgumentParser]
else:
    Commands = argparse._SubParsersAction

BAD_INPUT = 2
INTERRUPTED = 130
MOST_LINES_SHOWN = 20


def show(prefix: str, lines: Sequence[object], stream: TextIO) -> None:
    for line in lines[:MOST_LINES_SHOWN]:
        print(prefix + printable(line), file=stream)
    if more := len(lines[MOST_LINES_SHOWN:]):
        print(f"{prefix}and {more} more", file=stream)


def printable(line: object) -> str:
    """Names come from the file, and a control code in one could redraw the verdict on screen."""
    return plain_text.printable(str(line), "?")
