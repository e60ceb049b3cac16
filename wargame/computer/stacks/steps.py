"""The computer's merges and splits. A step that wants a part split off is listed in `STEPS`."""

from collections.abc import Callable

from wargame.computer.sea.loads import split_off_loads
from wargame.computer.stacks.detachments import leave_garrisons, take_empty_ground
from wargame.computer.stacks.muster import Muster
from wargame.rulebook.forces.units import Domain


def merge_those_together(muster: Muster) -> None:
    for domain in Domain:
        for first, *others in muster.sorter.alike(muster.free(domain)):
            for unit in others:
                muster.merge(unit, first)


STEPS: tuple[Callable[[Muster], None], ...] = (
    merge_those_together,
    take_empty_ground,
    leave_garrisons,
    split_off_loads,
)
