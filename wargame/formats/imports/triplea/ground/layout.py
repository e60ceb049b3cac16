"""Centers for territories that have none, from their connections alone."""

import math
from collections.abc import Mapping
from itertools import count

import numpy as np
from numpy.typing import NDArray

from wargame.formats.areas.projection import Line
from wargame.formats.imports.triplea.ground.steps import Links, steps_from

MOST_LANDMARKS = 150
PASSES = 80
SPACING = 0.8
"""Of the lattice on which the centers end, as a share of a link's length."""


def laid_out(links: Links) -> dict[str, complex]:
    """Each lies about as far from some landmarks as it is steps from them. No two coincide."""
    names = list(links)
    number = {name: at for at, name in enumerate(names)}
    landmarks, steps = _landmarks(links)
    ends = np.array([(number[a], number[b]) for a in links for b in links[a]], int).reshape(-1, 2)
    tries = [_relaxed(start, landmarks, steps, ends) for start in _starts(steps)]
    points = min(tries, key=lambda each: each[1])[0]
    return dict(zip(names, _on_a_lattice(points - points.mean()), strict=True))


def filled_in(centers: Mapping[str, complex], links: Links, step: float) -> dict[str, complex]:
    """Those that are missing go among their neighbors, or else in a row below the map."""
    found = dict(centers)
    corner = complex(min(p.real for p in found.values()), max(p.imag for p in found.values()))
    nearest_first = steps_from(links, centers)
    for number, name in enumerate(n for n in {**nearest_first, **links} if n not in centers):
        if near := [found[each] for each in links[name] if each in found]:
            found[name] = sum(near) / len(near) + step / 2 * np.exp(2.4j * number)
        else:
            found[name] = corner + step * complex(number % 20, 1 + number // 20)
    return found


def _landmarks(links: Links) -> tuple[list[int], NDArray[np.float64]]:
    """Each is the farthest from those before it. Also the steps from every territory to each."""
    names, landmarks, columns = list(links), [0], []
    nearest = np.full(len(names), np.inf)
    while True:
        steps = steps_from(links, [names[landmarks[-1]]])
        columns.append(np.array([steps.get(name, np.inf) for name in names], float))
        nearest = np.minimum(nearest, columns[-1])
        if len(landmarks) == min(len(names), MOST_LANDMARKS):
            table = np.column_stack(columns)
            apart = max(table[np.isfinite(table)].max() * 0.7, 2)
            return landmarks, np.where(np.isfinite(table), table, apart)
        landmarks.append(int(nearest.argmax()))


def _starts(steps: NDArray[np.float64]) -> list[Line]:
    """The two main axes; and for a world that wraps, the view from either pole."""
    squares = steps**2
    squares = squares - squares.mean(0) - squares.mean(1)[:, None] + squares.mean()
    axes = np.pad(np.linalg.svd(squares, full_matrices=False)[0], ((0, 0), (0, 3)))[:, :3]
    axes *= np.where(axes[0] > 0, -1, 1) * steps.max() / 2 / (abs(axes).max(0) + 1e-9)
    flat = axes[:, 0] + 1j * axes[:, 1] + 0.01 * np.exp(2.4j * np.arange(len(steps)))
    around = np.exp(1j * np.angle(flat))
    return [flat, *(around * (steps.max() / 2 + way * axes[:, 2]) for way in (0.8, -0.8))]


def _relaxed(
    points: Line, landmarks: list[int], steps: NDArray[np.float64], ends: NDArray[np.int64]
) -> tuple[Line, float]:
    """Stress majorization, and the stress that is left."""
    weights = np.where(steps > 0, np.maximum(steps, 1) ** -2.5, 0) * len(points) / len(landmarks)
    one, other = ends.T
    total = weights.sum(1) + np.bincount(one, minlength=len(points)) + 1e-9
    for _ in range(PASSES):
        ways = points[:, None] - points[landmarks]
        lengths = abs(ways) + 1e-9
        pull = (weights * (steps / lengths - 1) * ways).sum(1)
        along = points[one] - points[other]
        np.add.at(pull, one, along / (abs(along) + 1e-9) - along)
        points = points + 0.9 * pull / total
    return points, float((weights * (lengths - steps) ** 2).sum())


def _on_a_lattice(points: Line) -> list[complex]:
    """From the middle outward, each takes the nearest free point of a lattice of hexes."""
    free_from: dict[tuple[int, int], int] = {}
    taken: dict[tuple[int, int], None] = {}
    placed = {}
    for at in np.argsort(abs(points), kind="stable").tolist():
        point = complex(points[at]) / SPACING
        home = column, row = round(point.real), round(point.imag / math.sqrt(0.75))
        for reach in count(free_from.get(home, 1)):
            span = range(-reach, reach + 1)
            edge = [(x, y) for x in span for y in (-reach, reach)]
            ring = [(0, 0), *edge, *((y, x) for x, y in edge)]
            if free := [s for x, y in ring if (s := (column + x, row + y)) not in taken]:
                free_from[home] = reach
                break
        taken[best := min(free, key=lambda spot: abs(_at(*spot) - point))] = None
        placed[at] = _at(*best)
    return [placed[at] for at in range(len(points))]


def _at(column: int, row: int) -> complex:
    return complex(column + row % 2 / 2, row * math.sqrt(0.75))
