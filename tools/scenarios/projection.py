"""A projection of the whole world that gives the crowded parts more room."""

from collections.abc import Sequence

import numpy as np
from recipe import Part

from wargame.atlas.world import Array

Bands = Sequence[tuple[float, float]]
"""From each meridian or parallel to the next, so many units to a degree."""


class Lens(Part):
    """It enlarges its middle `power` times, and squeezes what lies about `reach` units away."""

    at: str
    reach: int
    power: float

    def unbent(self, radius: Array) -> Array:
        """How far from the middle a point would be without the lens."""
        return radius * (1 - (1 - 1 / self.power) * np.exp(-((radius / self.reach) ** 2)))


class Projection:
    """A point of the sheet is east (real) and south (imaginary) of its northwest corner."""

    def __init__(self, meridians: Bands, parallels: Bands, lenses: Sequence[Lens]) -> None:
        self._longitudes, self._easts = _ruled(meridians)
        self._southings, self._souths = _ruled([(-degrees, units) for degrees, units in parallels])
        self.width, self.height = self._easts[-1], self._souths[-1]
        self._lenses: list[tuple[Lens, complex]] = []
        for lens in lenses:
            self._lenses.append((lens, self.points(lens.at)[0]))

    def points(self, text: str) -> Array:
        """Where places such as "52.5,13.4 48.9,2.3" lie."""
        latitude, longitude = np.array([each.split(",") for each in text.split()], float).T
        points = np.interp(longitude, self._longitudes, self._easts)
        points = points + 1j * np.interp(-latitude, self._southings, self._souths)
        radii = np.arange(2 * self.width)
        for lens, middle in self._lenses:
            radius = np.interp(abs(points - middle), lens.unbent(radii), radii)
            points = middle + radius * np.exp(1j * np.angle(points - middle))
        return np.asarray(points)

    def degrees(self, points: Array) -> tuple[Array, Array]:
        """Latitudes and longitudes."""
        for lens, middle in reversed(self._lenses):
            way = points - middle
            points = middle + lens.unbent(abs(way)) * np.exp(1j * np.angle(way))
        return (
            -np.interp(points.imag, self._souths, self._southings),
            np.interp(points.real, self._easts, self._longitudes),
        )


def _ruled(bands: Bands) -> tuple[Array, Array]:
    """Degrees, and the units at which they lie. The scale eases from one band into the next."""
    starts, scales = np.array(bands).T
    degrees = np.arange(starts[0], starts[-1] + 1)
    steps = scales[np.searchsorted(starts, degrees[:-1], "right") - 1]
    eased = np.convolve(np.pad(steps, 4, "edge"), np.ones(9) / 9, "valid")
    return degrees, np.concatenate([[0], np.cumsum(eased)])
