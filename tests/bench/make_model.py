"""Triangle meshes for the benchmark: two generated kinds, and the user's own made plain."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]
Faces = NDArray[np.int64]
Field = NDArray[np.float32]
GRID = 176


def add_blob(field: Field, centre: Points, radius: float) -> None:
    """A smooth bump, which alone crosses 1 at about `radius` cells from its centre."""
    low, high = (np.clip(centre + side * 1.6 * radius, 1, GRID - 1).astype(int) for side in (-1, 1))
    window = tuple(map(slice, low, high))
    squared = sum(((axis - middle) / (1.6 * radius)) ** 2 for axis, middle in zip(np.ogrid[window], centre))
    field[window] += 4 * np.maximum(1 - squared, 0) ** 3


def creature(chance: np.random.Generator, girth: float, limbs: int) -> Field:
    """A trunk with curling, tapering limbs, each of which grows from an earlier part."""
    field = np.zeros((GRID,) * 3, np.float32)
    parts = [(np.array([GRID / 2, GRID * 0.4, GRID / 2]), girth)]
    for _ in range(limbs):
        centre, radius = parts[int(len(parts) * chance.random() ** 2)]
        heading = chance.normal(size=3)
        while radius > 2.5 and np.abs(centre - GRID / 2).max() < GRID / 2 - 1.5 * radius:
            add_blob(field, centre, radius)
            parts.append((centre, radius))
            heading = heading / np.linalg.norm(heading) + 0.3 * chance.normal(size=3)
            centre, radius = centre + 0.8 * radius * heading, radius * 0.88
    return field


def surface_net(field: Field) -> tuple[Points, Faces]:
    """Where the field is 1: a vertex in each cell that the surface passes, and a quad round each edge that it cuts."""
    cells, crossings = [], []
    for axis in range(3):
        step, u, v = np.roll(np.eye(3, dtype=int), -axis, axis=0)
        starts = np.argwhere(np.diff(field > 1, axis=axis))
        before, after = field[tuple(starts.T)], field[tuple((starts + step).T)]
        crossings.append(starts + np.outer((1 - before) / (after - before), step))
        ring = np.stack([starts, starts - u, starts - u - v, starts - v], axis=1) @ [GRID**2, GRID, 1]
        cells.append(np.where((before > 1)[:, None], ring, ring[:, ::-1]))
    quads = np.unique(np.concatenate(cells), return_inverse=True)[1].reshape(-1, 4)
    points = means(np.repeat(np.concatenate(crossings), 4, axis=0), quads.ravel())
    return points, quads[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)


def means(points: Points, groups: Faces) -> Points:
    return np.stack([np.bincount(groups, axis) for axis in points.T], axis=1) / np.bincount(groups)[:, None]


def waves(chance: np.random.Generator, points: Points, length: float) -> Points:
    """Smooth noise of about unit size, in three dimensions."""
    return sum(np.sin(points @ chance.normal(size=(3, 3)) / length + chance.uniform(0, 7, 3)) for _ in range(4)) / 2


def decimated(chance: np.random.Generator, points: Points, faces: Faces, spacing: Points) -> tuple[Points, Faces]:
    """Merges the vertices in each cell of a tilted grid, which leaves triangles of every shape and valence."""
    tilted = points @ np.linalg.qr(chance.normal(size=(3, 3)))[0]
    cells = np.column_stack([np.floor(tilted / spacing[:, None]), spacing])
    groups = np.unique(cells, axis=0, return_inverse=True)[1].ravel()
    faces = groups[faces]
    return means(points, groups), faces[(faces != np.roll(faces, 1, axis=1)).all(axis=1)]


def scan(seed: int) -> tuple[Points, Faces]:
    """A bulky figure as a scanner gives it: dense, noisy, and with holes."""
    chance = np.random.default_rng(seed)
    points, faces = surface_net(creature(chance, girth=32, limbs=30))
    points, faces = decimated(chance, points, faces, np.full(len(points), 0.8))
    seen = waves(chance, points, 6)[:, 0] < 1.5
    points += waves(chance, points, 9) + 0.03 * chance.normal(size=points.shape)
    return points, faces[seen[faces].all(axis=1)]


def sculpt(seed: int) -> tuple[Points, Faces]:
    """A branching, wrinkled creature, whose triangles are small in some parts and large in others."""
    chance = np.random.default_rng(seed)
    points, faces = surface_net(creature(chance, girth=21, limbs=70))
    spacing = np.clip(np.round(1 + 2 * waves(chance, points, 25)[:, 0]), 0.7, 4)
    points, faces = decimated(chance, points, faces, spacing)
    return points + 2 * waves(chance, points, 12) + 0.3 * waves(chance, points, 3), faces


def read_obj(file: Path) -> tuple[Points, Faces]:
    """Only the positions and the faces, as fans."""
    points: list[list[float]] = []
    faces: list[tuple[int, int, int]] = []
    for line in file.read_text(errors="replace").replace("\\\n", " ").splitlines():
        match line.partition("#")[0].split():
            case "v", x, y, z, *_:
                points.append([float(x), float(y), float(z)])
            case "f", *corners:
                given = [int(corner.partition("/")[0]) for corner in corners]
                ring = [index - 1 if index > 0 else len(points) + index for index in given]
                faces += [(ring[0], b, c) for b, c in zip(ring[1:], ring[2:])]
    return np.array(points), np.array(faces)


def write_obj(file: Path, points: Points, faces: Faces) -> None:
    """Scaled to a longest side of 8, and standing on the origin."""
    low, high = points.min(axis=0), points.max(axis=0)
    foot = np.array([(low[0] + high[0]) / 2, low[1], (low[2] + high[2]) / 2])
    with open(file, "w") as out:
        np.savetxt(out, (points - foot) * 8 / (high - low).max(), fmt="v %.6f %.6f %.6f")
        np.savetxt(out, faces + 1, fmt="f %d %d %d")
