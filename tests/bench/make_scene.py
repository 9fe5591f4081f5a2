#!/usr/bin/env python3
"""Print a benchmark scene in the .rt format: make_scene.py KIND [SEED [COUNT]].

  room      4 walls and 12 objects: the size of a usual hand-typed scene
  molecule  a ball-and-stick chain of 400 atoms
  flake     a sphereflake of 7,381 spheres on a floor
  forest    10,000 trees: a cylinder and a sphere each
  cloud     1,000,000 small spheres, or COUNT
  knot      a knotted tube of 204,800 triangles
  mirrors   the sphereflake, every sphere half mirror

  scatter-spheres  10,000 spheres in a closed box, all rough mirrors, with no light
  scatter-mesh     the knot in that box, as a mesh; it also writes an OBJ file into the working folder
  scatter-loose    200,000 separate triangles in that box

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


def knot_points(along: int, around: int) -> list[Vector]:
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

    return [point for i in range(along) for point in ring(2 * math.pi * i / along)]


def knot_mesh(along: int = 1600, around: int = 64) -> tuple[list[Vector], list[tuple[int, int, int]]]:
    faces = []
    for i in range(along):
        for j in range(around):
            a, b, c, d = ((i - back) % along * around + (j - left) % around
                          for back, left in [(1, 1), (0, 1), (0, 0), (1, 0)])
            faces += [(a, b, c), (a, c, d)]
    return knot_points(along, around), faces


def knot() -> None:
    stage((0, 3, 12), (0, 0, 0), (-8, 14, 12))
    emit("pl", (0, -4, 0), (0, 1, 0), (200, 200, 200))
    paint, (points, faces) = colour(), knot_mesh()
    for face in faces:
        emit("tr", *(points[corner] for corner in face), paint)


def mirrors() -> None:
    flake("reflect=0.5")


def rough_mirror(green: int) -> str:
    """Every hit adds 25 to a pixel's red, and a hit on an object adds 25 to its green too."""
    return f"25,{green},0 reflect=1 blur=1 emit=1"


def closed_box() -> None:
    eye = add((0, 0, 4.6), direction(), 0.3)
    emit("C", eye, unit(add((0, 0, 0), eye, -1)), 70)
    for axis in [(1, 0, 0), (0, 1, 0), (0, 0, 1)]:
        for side in (-5, 5):
            emit("pl", add((0, 0, 0), axis, side), axis, rough_mirror(0))


def in_box() -> Vector:
    return tuple(random.uniform(-4, 4) for _ in range(3))


def scatter_spheres() -> None:
    closed_box()
    for _ in range(10_000):
        emit("sp", in_box(), random.uniform(0.1, 0.2), rough_mirror(25))


def scatter_mesh() -> None:
    closed_box()
    points, faces = knot_mesh()
    with open("knot.obj", "w") as out:
        out.writelines("v %.6f %.6f %.6f\n" % point for point in points)
        out.writelines(f"f {a + 1} {b + 1} {c + 1}\n" for a, b, c in faces)
    emit("mesh", (0, 0, 0), (0, 1, 0), 1, rough_mirror(25), "file=knot.obj smooth=0")


def scatter_loose() -> None:
    closed_box()
    for _ in range(200_000):
        centre = in_box()
        emit("tr", *(add(centre, direction(), 0.08) for _ in range(3)), rough_mirror(25))


if __name__ == "__main__":
    makers = (room, molecule, flake, forest, cloud, knot, mirrors, scatter_spheres, scatter_mesh, scatter_loose)
    kinds = {maker.__name__.replace("_", "-"): maker for maker in makers}
    if len(sys.argv) < 2 or sys.argv[1] not in kinds:
        sys.exit(__doc__)
    random.seed(int(sys.argv[2]) if len(sys.argv) > 2 else 1)
    kinds[sys.argv[1]](*map(int, sys.argv[3:]))
