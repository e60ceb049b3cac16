"""A great war's turn report is in pages, each with its share of the battles and formations."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from math import ceil
from typing import TypeVar

from django.core.paginator import Page, Paginator

from campaign.history.stories import FormationStory

T = TypeVar("T")

MOST_BATTLES, MOST_ROWS = 80, 800


def part_of_report(
    battles: int, formations: Sequence[FormationStory], asked: str | None
) -> "Page[int]":
    pages = max(battles / MOST_BATTLES, sum(map(rows_in, formations)) / MOST_ROWS, 1)
    return Paginator(range(ceil(pages)), 1).get_page(asked)


def rows_in(story: FormationStory) -> int:
    return 1 + len(story.units)


def share_of(
    items: Sequence[T], part: "Page[int]", weigh: Callable[[T], int] = lambda _: 1
) -> list[T]:
    """The run of them that falls to one page."""
    *starts, total = accumulate(map(weigh, items), initial=0)
    pages = (start * part.paginator.num_pages // total + 1 for start in starts)
    return [item for item, page in zip(items, pages, strict=True) if page == part.number]
