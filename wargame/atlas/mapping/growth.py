"""Grows areas over the sheet from seeds. They stop at coasts, borders and rivers."""

from collections.abc import Iterable

import numpy as np

from wargame.atlas.mapping.rasters import NONE
from wargame.atlas.mapping.sheet import PIXELS
from wargame.atlas.world import Array

STEPS = [(south, east) for south in (-1, 0, 1) for east in (-1, 0, 1) if south or east]
MOST_ROUNDS = 4 * PIXELS


class Growth:
    """An area keeps to its seed's zone, and no area enters the zone `NONE`."""

    def __init__(self, zones: Array, effort: Array) -> None:
        self._shape = zones.shape
        self._labels = np.full(np.add(zones.shape, 2), NONE)
        self._distances = np.full(self._labels.shape, np.inf, np.float32)
        self.labels = self._shifted(self._labels, 0, 0)
        self.distances = self._shifted(self._distances, 0, 0)
        """From each pixel's seed, in hexes of ordinary effort."""
        self.seeds: list[tuple[int, int]] = []
        padded, self._costs = np.pad(zones, 1, constant_values=NONE), []
        for south, east in STEPS:
            # A diagonal step may not slip between two pixels of a river.
            ways = ((south, east), (south, 0), (0, east))
            free = np.logical_and.reduce([self._shifted(padded, *way) == zones for way in ways])
            cost = effort * np.hypot(south, east) / PIXELS
            self._costs.append(np.where(free & (zones != NONE), cost, np.inf).astype(np.float32))

    def sow(self, seeds: Iterable[tuple[int, int]]) -> None:
        """Each is a row and a column. They take what is nearer to them than to earlier seeds."""
        for seed in seeds:
            self.labels[seed], self.distances[seed] = len(self.seeds), 0
            self.seeds.append(seed)
        for _ in range(MOST_ROUNDS):
            changed = False
            for step, cost in zip(STEPS, self._costs, strict=True):
                offered = self._shifted(self._distances, *step) + cost
                if (nearer := offered < self.distances).any():
                    self.labels[nearer] = self._shifted(self._labels, *step)[nearer]
                    np.minimum(self.distances, offered, out=self.distances)
                    changed = True
            if not changed:
                break

    def _shifted(self, padded: Array, south: int, east: int) -> Array:
        rows, columns = self._shape
        return padded[1 + south : 1 + south + rows, 1 + east : 1 + east + columns]
