"""Operations on rasters of whole numbers."""

import numpy as np

from wargame.atlas.world import Array

NONE = -1


class Groups:
    """Sets of numbers that can be joined."""

    def __init__(self, count: int) -> None:
        self._parents = list(range(count))

    def of(self, member: int) -> int:
        parents = self._parents
        while parents[member] != member:
            parents[member] = parents[parents[member]]
            member = parents[member]
        return member

    def join(self, first: int, second: int) -> bool:
        """Whether they were apart."""
        first, second = self.of(first), self.of(second)
        self._parents[max(first, second)] = min(first, second)
        return first != second


def patches(values: Array) -> Array:
    """Numbers each patch of like pixels that are joined by their sides."""
    starts = np.ones(values.shape, bool)
    starts[:, 1:] = values[:, 1:] != values[:, :-1]
    runs = np.cumsum(starts).reshape(values.shape) - 1
    joined = (values[1:] == values[:-1]) & (starts[1:] | starts[:-1])
    groups = Groups(count := int(runs[-1, -1]) + 1)
    for above, below in zip(runs[:-1][joined].tolist(), runs[1:][joined].tolist(), strict=True):
        groups.join(above, below)
    return np.asarray(
        np.unique([groups.of(run) for run in range(count)], return_inverse=True)[1][runs]
    )


def sizes(labels: Array) -> Array:
    """For each pixel, how many have its number."""
    return np.asarray(np.bincount(labels.ravel() + 1)[labels + 1])


def beside(values: Array) -> list[Array]:
    """The pixel to the north of each, then south, west and east. The edge repeats itself."""
    padded = np.pad(values, 1, "edge")
    return [padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:]]


def widened(mask: Array) -> Array:
    return np.asarray(np.logical_or.reduce([mask, *beside(mask)]))


def spread(labels: Array, zones: Array, steps: int) -> Array:
    """Fills the pixels that have no number from their neighbors in the same zone."""
    alike = [zones == each for each in beside(zones)]
    for _ in range(steps):
        before = labels
        for neighbor, same in zip(beside(before), alike, strict=True):
            labels = np.where((labels == NONE) & same, neighbor, labels)
        if np.array_equal(before, labels):
            break
    return labels


def commonest(labels: Array, values: Array, where: Array) -> dict[int, int]:
    """For each label, its commonest value among some of the pixels."""
    where, base = where & (labels != NONE), int(values.max()) + 1
    pairs, counts = np.unique(labels[where] * base + values[where], return_counts=True)
    return dict(divmod(pair, base) for pair in pairs[np.argsort(counts, kind="stable")].tolist())
