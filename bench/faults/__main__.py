"""`python -m bench.faults`: strike both kinds of site at once, and print the tally."""

import argparse
import multiprocessing
import shutil
import signal
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from random import Random

from bench.faults.blows import BLOWS, Fault, deal
from bench.faults.sites import Composed, Pooled, Site
from bench.faults.verdicts import Broken, Verdict, tally

INTERRUPTIONS = (signal.SIGINT, signal.SIGTERM)


def main() -> int:
    parser = _parser()
    given = parser.parse_args()
    faults = deal(given.faults, Random(given.seed), given.only)
    if not faults:
        parser.error(f"that leaves no faults. The kinds are: {'; '.join(BLOWS)}")
    by_site: dict[type[Site], list[Fault]] = {}
    for fault in faults:
        site = BLOWS[fault.blow].site
        by_site.setdefault(Pooled if given.pooler and site is Composed else site, []).append(fault)

    for number in INTERRUPTIONS:
        signal.signal(number, _leave)
    # A process for each, since Django is set up on one database.
    with multiprocessing.get_context("fork").Pool(len(by_site), maxtasksperchild=1) as pool:
        trials = [(site, its, given) for site, its in by_site.items()]
        verdicts = pool.starmap(_try, trials, chunksize=1)

    print("", *tally(verdicts), sep="\n")
    for verdict in verdicts:
        if verdict.failure:
            print(f"\nFAILED: {verdict.failure}")
    return any(verdict.failure for verdict in verdicts)


def _try(kind: type[Site], faults: list[Fault], given: argparse.Namespace) -> Verdict:
    verdict, folder = Verdict(), Path(tempfile.mkdtemp(prefix="fulda-faults-"))
    try:
        with ExitStack() as stack:
            site = kind(stack, folder, given.haste)
            site.open()
            from bench.faults.trial import Trial  # only now can the models be imported

            Trial(site, given.seed, given.turns, faults, verdict).run()
    except Broken as broken:
        verdict.failure = f"{broken}\nThe servers' logs are in {folder}"
    else:
        shutil.rmtree(folder)
    return verdict


def _leave(*_: object) -> None:
    """By an exception, which stops the servers. A second signal must not cut that short."""
    for number in INTERRUPTIONS:
        signal.signal(number, signal.SIG_IGN)
    sys.exit(1)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m bench.faults",
        description="Play campaigns on real servers while faults strike them.",
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    parser.add_argument("--faults", type=int, default=200, help="how many")
    parser.add_argument("--seed", type=int, default=1, help="for the faults, orders and dice")
    parser.add_argument("--turns", type=int, default=3, help="in each campaign")
    parser.add_argument("--only", default="", metavar="WORD", help="the kinds with it in the name")
    parser.add_argument("--haste", type=float, default=10, help="divides sweeps and timeouts")
    parser.add_argument("--pooler", action="store_true", help="put PgBouncer before PostgreSQL")
    return parser


if __name__ == "__main__":
    sys.exit(main())
