#!/usr/bin/env python3
"""Print a benchmark scene in the .rt format: make_scene.py KIND [SEED [COUNT]].

  room      4 walls and 12 objects: the size of a usual hand-typed scene
  molecule  a ball-and-stick chain of 400 atoms
  flake     a sphereflake of 7,381 spheres on a floor
  forest    10,000 trees: a cylinder and a sphere each
  cloud     1,000,000 small spheres, or COUNT
  knot      a knotted tube of 204,800 triangles
  mirrors   the sphereflake, every sphere half mirror

SEED changes the objects and the view, so that there are always scenes nobody has tuned to.
"""
import math
import random
import sys
from collections.abc import Iterator

Vector = tuple[float, ...]


def add(a: Vector, b: Vector, k: float = 1.0) -> Vector:
    return tuple(x + k * y for x, y in zip(a, b))


def unit(a: Vector) -> Vector:
    return tuple(x / math.hypot(*a) for x in a)


def cross(a: Vector, b: Vector) -> Vector:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def spell(field: object) -> str:
    if isinstance(field, tuple):
        return ",".join(map(spell, field))
    return f"{field:.5f}" if isinstance(field, float) else str(field)


def emit(*fields: object) -> None:
    print(*map(spell, fields))


def colour() -> Vector:
    return tuple(random.randint(60, 255) for _ in range(3))


def direction() -> Vector:
    return unit(tuple(random.gauss(0, 1) for _ in range(3)))


def stage(eye: Vector, target: Vector, light: Vector) -> None:
    eye = add(eye, direction(), 0.08 * math.dist(eye, target))
    emit("A", 0.2, (255, 255, 255))
    emit("C", eye, unit(add(target, eye, -1)), 70)
    emit("L", light, 0.8, (255, 255, 255))


def room() -> None:
    stage((0, 6, 28), (0, 3, 0), (-6, 17, 14))
    for point, normal in [((0, 0, 0), (0, 1, 0)), ((0, 0, -14), (0, 0, 1)), ((-18, 0, 0), (1, 0, 0)),
                          ((18, 0, 0), (-1, 0, 0))]:
        emit("pl", point, normal, colour())
    for _ in range(6):
        emit("sp", (random.uniform(-14, 14), random.uniform(2, 9), random.uniform(-10, 8)), random.uniform(3, 6), colour())
        emit("cy", (random.uniform(-14, 14), random.uniform(3, 7), random.uniform(-10, 8)), direction(),
             random.uniform(1, 3), random.uniform(4, 9), colour())


def molecule() -> None:
    stage((0, 4, 38), (0, 0, 0), (-25, 45, 40))
    emit("pl", (0, -13, 0), (0, 1, 0), (200, 200, 200))
    atoms = [(0.0, 0.0, 0.0)]
    emit("sp", atoms[0], 1.4, colour())
    while len(atoms) < 400:
        parent, bond = random.choice(atoms[-12:] if random.random() < 0.9 else atoms), direction()
        atom = add(parent, bond, 2.2)
        if math.hypot(atom[0] / 1.7, atom[1], atom[2]) < 11 and all(math.dist(atom, a) > 2 for a in atoms):
            atoms.append(atom)
            emit("sp", atom, 1.4, colour())
            emit("cy", add(parent, bond, 1.1), bond, 0.4, 2.2, (220, 220, 220))


def flake(*attributes: str) -> None:
    stage((2.6, 1.7, 2.0), (0, 0.2, 0), (3, 6, -1))
    emit("pl", (0, -0.5, 0), (0, 1, 0), (230, 200, 150))

    def grow(centre: Vector, radius: float, axis: Vector, depth: int) -> None:
        emit("sp", centre, 2 * radius, colour(), *attributes)
        u = unit(cross(axis, direction()))
        v = cross(axis, u)
        for i in range(9 if depth else 0):
            turn, lift = (i * math.pi / 3, 0) if i < 6 else (i * 2 * math.pi / 3 + 0.5, 1.4)
            out = unit(add(add(add((0, 0, 0), u, math.cos(turn)), v, math.sin(turn)), axis, lift))
            grow(add(centre, out, radius * 4 / 3), radius / 3, out, depth - 1)

    grow((0, 0, 0), 0.5, (0, 1, 0), 4)


def forest() -> None:
    stage((0, 45, 215), (0, 0, 90), (-300, 400, 250))
    emit("pl", (0, 0, 0), (0, 1, 0), (150, 170, 110))
    for _ in range(10_000):
        x, z, height = random.uniform(-200, 200), random.uniform(-200, 200), random.uniform(2, 5)
        emit("cy", (x, height / 2, z), (0, 1, 0), 0.4, height, (130, 90, 50))
        emit("sp", (x, height, z), random.uniform(1.5, 3), (random.randint(20, 120), random.randint(140, 230), 60))


def cloud(count: int = 1_000_000) -> None:
    stage((0, 20, 210), (0, 0, 0), (-200, 300, 300))
    scale = 100 / count ** (1 / 3)  # Any number of spheres fill the same volume.
    for _ in range(count):
        x, y, z = random.gauss(0, 45), random.gauss(0, 25), random.gauss(0, 30)
        print("sp %.5f,%.5f,%.5f %.5f %d,%d,%d" % (x, y, z, scale * random.uniform(0.3, 0.7), *colour()))


def knot() -> None:
    stage((0, 3, 12), (0, 0, 0), (-8, 14, 12))
    emit("pl", (0, -4, 0), (0, 1, 0), (200, 200, 200))
    along, around, paint = 1600, 64, colour()

    def path(t: float) -> Vector:
        return (math.sin(t) + 2 * math.sin(2 * t), math.cos(t) - 2 * math.cos(2 * t), -math.sin(3 * t))

    def ring(t: float) -> Iterator[Vector]:
        tangent = unit(add(path(t + 1e-4), path(t), -1))
        u = unit(cross(tangent, (0, 0, 1)))
        v = cross(tangent, u)
        for j in range(around):
            turn = 2 * math.pi * j / around
            radius = 0.6 + 0.08 * math.sin(5 * turn + 60 * t)
            yield add(add(path(t), u, radius * math.cos(turn)), v, radius * math.sin(turn))

    rings = [list(ring(2 * math.pi * i / along)) for i in range(along)]
    for i in range(along):
        for j in range(around):
            emit("tr", rings[i - 1][j - 1], rings[i][j - 1], rings[i][j], paint)
            emit("tr", rings[i - 1][j - 1], rings[i][j], rings[i - 1][j], paint)


def mirrors() -> None:
    flake("reflect=0.5")


if __name__ == "__main__":
    kinds = {f.__name__: f for f in (room, molecule, flake, forest, cloud, knot, mirrors)}
    if len(sys.argv) < 2 or sys.argv[1] not in kinds:
        sys.exit(__doc__)
    random.seed(int(sys.argv[2]) if len(sys.argv) > 2 else 1)
    kinds[sys.argv[1]](*map(int, sys.argv[3:]))
