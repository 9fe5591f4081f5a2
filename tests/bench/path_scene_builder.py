"""Builds a scene for the path race twice over: as `.rt`, and as plain arrays for Embree and Cycles."""

import math
import random
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Triple = tuple[float, float, float]
MATTE, METAL, GLASS, EMITTER = range(4)


def linear(colour: Triple) -> Array:
    c = np.array(colour) / 255
    return np.where(c <= 0.04045, c / 12.92, ((c + 0.055) / 1.055) ** 2.4)


def spell(values: Triple) -> str:
    return ",".join(f"{x:.7g}" for x in values)


@dataclass(frozen=True)
class Material:
    colour: Triple
    kind: int = MATTE
    value: float = 0  # roughness, index of refraction or emission

    def __str__(self) -> str:
        attributes = ["", " metallic=1 roughness={}", " transmit=1 ior={}", " diffuse=0 emit={}"][self.kind]
        return spell(self.colour) + attributes.format(self.value)


class Scene:
    def __init__(self, eye: Triple, target: Triple, fov: float, sky: Triple = (0, 0, 0)) -> None:
        eye = tuple(x + random.uniform(-0.02, 0.02) * math.dist(eye, target) for x in eye)
        self.lines = [f"C {spell(eye)} @{spell(target)} {fov}", f"sky {spell(sky)} {spell(sky)}"]
        self.header = [*eye, *target, fov, *linear(sky), 0, -1, 0, 0]
        self.materials: dict[Material, int] = {}
        self.spheres: list[list[float]] = []
        self.triangles: list[list[float]] = []
        self.obj = ""

    def number(self, material: Material) -> int:
        return self.materials.setdefault(material, len(self.materials))

    def sun(self, direction: Triple, brightness: float) -> None:
        self.lines.append(f"sun {spell(direction)} {brightness}")
        self.header[10:] = [*(np.array(direction) / math.hypot(*direction)), brightness]

    def sphere(self, centre: Triple, radius: float, material: Material) -> None:
        self.lines.append(f"sp {spell(centre)} {2 * radius:.7g} {material}")
        self.spheres.append([*centre, radius, self.number(material)])

    def quad(self, centre: Array, u: Array, v: Array, material: Material) -> None:
        a, b, c, d = centre - u - v, centre + u - v, centre + u + v, centre - u + v
        self.triangles += [[*a, *b, *c, self.number(material)], [*a, *c, *d, self.number(material)]]

    def square(self, centre: Triple, axis: int, side: float, material: Material) -> None:
        normal, u, v = np.roll(np.eye(3), -axis, axis=0)
        self.lines.append(f"sq {spell(centre)} {spell(normal)} {side} {material}")
        self.quad(np.array(centre), u * side / 2, v * side / 2, material)

    def box(self, centre: Triple, size: Triple, material: Material, spin: float = 0) -> None:
        width, height, depth = size
        self.lines.append(f"box {spell(centre)} 0,1,0 {width:.7g} {height:.7g} {depth:.7g} {material} spin={spin:.7g}")
        s, c = math.sin(math.radians(spin)), math.cos(math.radians(spin))
        halves = np.array([(-s, 0, -c), (0, 1, 0), (c, 0, -s)]) * np.array(size)[:, None] / 2
        for axis in range(3):
            out, u, v = np.roll(halves, -axis, axis=0)
            self.quad(centre + out, u, v, material)
            self.quad(centre - out, v, u, material)

    def mesh(self, points: Array, faces: Array, material: Material) -> None:
        self.lines.append(f"mesh 0,0,0 0,1,0 1 {material} smooth=0 file={{}}")
        self.obj = "".join(f"v {x:.6f} {y:.6f} {z:.6f}\n" for x, y, z in points)
        self.obj += "".join(f"f {a} {b} {c}\n" for a, b, c in faces + 1)
        self.triangles += np.c_[points[faces].reshape(-1, 9), np.full(len(faces), self.number(material))].tolist()

    def write(self, stem: Path) -> None:
        """STEM.bin has the records of embree/path_scene.hpp: the header, the materials, the spheres, the triangles."""
        stem.with_suffix(".rt").write_text("\n".join(self.lines).format(stem.name + ".obj") + "\n")
        if self.obj:
            stem.with_suffix(".obj").write_text(self.obj)
        materials = [[*linear(p.colour), p.kind, p.value] for p in self.materials]
        tables = [materials, self.spheres, self.triangles]
        parts = [[len(table) for table in tables], self.header, *tables]
        np.concatenate([np.ravel(part) for part in parts]).astype("f4").tofile(stem.with_suffix(".bin"))
