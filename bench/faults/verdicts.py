"""What a trial found."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field


class Broken(Exception):
    """A guarantee did not hold."""


def insist(holds: object, otherwise: str) -> None:
    if not holds:
        raise Broken(otherwise)


@dataclass(frozen=True)
class Survived:
    """`recovery` is the seconds from the fault's end until every server was at work again."""

    blow: str
    moment: str
    recovery: float


@dataclass
class Verdict:
    survived: list[Survived] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    failure: str = ""


def tally(verdicts: Iterable[Verdict]) -> Iterator[str]:
    """Lines of Markdown."""
    by_blow: dict[str, list[Survived]] = defaultdict(list)
    counts: Counter[str] = Counter()
    for verdict in verdicts:
        counts += verdict.counts
        for fault in verdict.survived:
            by_blow[fault.blow].append(fault)

    yield "| fault | survived | when | slowest recovery |\n|---|---|---|---|"
    for blow, faults in sorted(by_blow.items()):
        moments = Counter(fault.moment for fault in faults)
        when = ", ".join(f"{count} {moment}" for moment, count in sorted(moments.items()))
        yield f"| {blow} | {len(faults)} | {when} | {max(f.recovery for f in faults):.1f} s |"
    yield "\n| | count |\n|---|---|"
    yield f"| faults survived | {sum(map(len, by_blow.values()))} |"
    for what, count in sorted(counts.items()):
        yield f"| {what} | {count} |"
