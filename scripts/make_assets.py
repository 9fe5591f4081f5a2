#!/usr/bin/python3
"""Generates the textures, panoramas and meshes in scenes/assets. Needs python3-numpy and python3-pil."""

from itertools import groupby
from pathlib import Path

import numpy as np
from PIL import Image

ASSETS = Path(__file__).resolve().parent.parent / "scenes" / "assets"
Field = np.ndarray
Stops = dict[float, tuple[float, float, float]]


def noise(height: int, width: int, seed: int, falloff: float, stretch: float = 1) -> Field:
    """Fractal noise with a deviation of 1. It is made from its spectrum, so it tiles."""
    frequency = np.hypot(np.fft.fftfreq(height)[:, None], stretch * np.fft.fftfreq(width))
    white = np.random.default_rng(seed).normal(size=(height, width))
    field = np.fft.ifft2(np.fft.fft2(white) / (frequency + 3 / height) ** falloff).real
    return (field - field.mean()) / field.std()


def ramp(field: Field, stops: Stops) -> Field:
    return np.stack([np.interp(field, list(stops), channel) for channel in zip(*stops.values())], axis=-1)


def blend(under: Field, over: Field, weight: Field) -> Field:
    return under + (over - under) * weight.clip(0, 1)[..., None]


def save(name: str, image: Field) -> None:
    Image.fromarray(image.clip(0, 255).astype(np.uint8)).save(ASSETS / name, quality=88, optimize=True)


def planks() -> None:
    row = np.mgrid[:512, :512][0]
    tone = np.random.default_rng(4).uniform(-1, 1, 8)[row // 64]
    grain = np.sin(9 * noise(512, 512, 1, 2.2, 9) + 20 * tone) * 0.35 + 0.5 * noise(512, 512, 2, 0.8, 30) + tone
    wood = ramp(grain, {-2.5: (104, 60, 32), 0: (164, 108, 62), 2.5: (206, 154, 98)})
    save("planks.jpg", wood * np.where(row % 64 < 1, 0.45, 1)[..., None])


def bricks() -> None:
    y, x = np.mgrid[:512, :512]
    x = (x + y // 64 % 2 * 64) % 512
    rough = noise(512, 512, 3, 1.2)
    inside = ((np.minimum(64 - abs(x % 128 - 64), 32 - abs(y % 64 - 32)) - 3 + 0.8 * rough) / 4).clip(0, 1)
    tone = np.random.default_rng(5).uniform(-1, 1, (8, 4))[y // 64, x // 128]
    clay = ramp(tone + 0.4 * rough, {-2: (104, 48, 40), 0: (166, 82, 58), 2: (204, 130, 88)})
    save("bricks.jpg", blend(ramp(rough, {-3: (130, 122, 110), 3: (190, 182, 168)}), clay, 3 * inside))
    save("bricks-bump.png", (190 * inside + 7 * rough + 30) // 4 * 4)


def planet() -> None:
    polar = abs(np.linspace(-1, 1, 512))[:, None]
    land = noise(512, 1024, 12, 2.0) - 0.25
    ground = ramp(land, {-1.5: (14, 44, 110), -0.15: (26, 92, 160), 0: (70, 160, 185), 0.04: (200, 190, 130),
                         0.2: (74, 136, 62), 0.9: (54, 100, 50), 1.5: (140, 116, 84), 2.3: (240, 240, 240)})
    save("planet.jpg", blend(ground, np.array((240, 246, 252)), 40 * (polar + 0.05 * land - 0.8)))
    save("planet-bump.png", land.clip(0) * 45 // 2 * 2)


def sunset() -> None:
    height, width = 768, 1536
    up, around = np.meshgrid(np.linspace(1, -1, height), np.linspace(-2, 2, width), indexing="ij")
    air = ramp(up, {0: (255, 190, 130), 0.06: (240, 150, 125), 0.17: (140, 115, 160), 0.4: (56, 72, 134), 1: (24, 34, 84)})
    glow = 1 / (1 + ((around + 0.2) / 0.2) ** 2 + ((up - 0.03) / 0.07) ** 2)
    cover = noise(height, width, 8, 1.9, 7)
    cloud = ramp(up + 0.05 * cover, {0: (255, 200, 150), 0.15: (255, 160, 128), 0.35: (150, 104, 140), 0.8: (70, 64, 110)})
    sky = blend(air, cloud, 0.9 * (cover - 0.1) * (12 * up).clip(0, 1))
    save("sunset.jpg", blend(sky, np.array((255, 244, 200)), 1.15 * glow))


def run_length_encoded(row: Field) -> bytes:
    encoded, literal = b"", b""
    for value, repeats in groupby(row.tobytes()):
        count = len(list(repeats))
        if count > 2 or len(literal) > 125:
            encoded += (bytes([len(literal)]) + literal) * bool(literal)
            encoded += b"".join(bytes([128 + min(left, 127), value]) for left in range(count, 0, -127))
            literal = b""
        else:
            literal += bytes([value]) * count
    return encoded + (bytes([len(literal)]) + literal) * bool(literal)


def save_radiance(name: str, image: Field) -> None:
    """A Radiance .hdr file: three mantissas and a shared exponent for each pixel."""
    height, width, _ = image.shape
    exponent = np.frexp(image.max(axis=-1, keepdims=True))[1]
    rgbe = np.concatenate([np.ldexp(image, 8 - exponent), exponent + 128], axis=-1).astype(np.uint8)
    rows = (bytes([2, 2, *divmod(width, 256)]) + b"".join(map(run_length_encoded, row.T)) for row in rgbe)
    header = f"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {height} +X {width}\n"
    (ASSETS / name).write_bytes(header.encode() + b"".join(rows))


def evening() -> None:
    """In linear light, with a low sun that is hundreds of times as bright as white."""
    height, width = 384, 768
    up, around = np.meshgrid(np.linspace(90, -90, height).clip(0), np.linspace(-180, 180, width), indexing="ij")
    from_sun = np.hypot(around, up - 17)
    air = ramp(up, {0: (0.95, 0.5, 0.27), 1.5: (0.7, 0.42, 0.33), 4.5: (0.27, 0.28, 0.38), 10: (0.11, 0.19, 0.35),
                    90: (0.08, 0.15, 0.36)})
    cover = noise(height, width, 21, 1.7, 5)
    cloud = ramp(up + 2 * cover, {0: (1.1, 0.58, 0.34), 10: (1.0, 0.56, 0.44), 35: (1.2, 0.95, 0.85), 70: (1.2, 1.1, 1.1)})
    sky = blend(air, cloud, 0.7 * (cover - 0.4) * (up / 3).clip(0, 1) * ((75 - up) / 30).clip(0, 1))
    sun = 4 / (1 + (from_sun / 9) ** 2) + 1000 * (2.8 - from_sun).clip(0, 1)
    save_radiance("evening.hdr", sky + sun[..., None] * (1, 0.66, 0.36))


def marble() -> None:
    veins = abs(noise(512, 512, 31, 1.9, 2)) + 0.12 * abs(noise(512, 512, 32, 1.2))
    stone = ramp(veins, {0: (150, 138, 128), 0.12: (208, 200, 192), 0.5: (232, 227, 220), 2: (240, 237, 232)})
    save("marble.jpg", stone + 3 * noise(512, 512, 33, 1.4)[..., None])


def ripples() -> None:
    waves = noise(256, 256, 41, 3.4, 1.6)
    Image.fromarray(((waves / 8 + 0.5).clip(0, 1) * 65535).astype(np.uint16)).save(ASSETS / "ripples.png")


def unit(vectors: Field) -> Field:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def trefoil(along: int = 200, around: int = 20) -> None:
    t = np.linspace(0, 2 * np.pi, along, endpoint=False)
    path = np.stack([np.sin(t) + 2 * np.sin(2 * t), 2 * np.cos(2 * t) - np.cos(t), -1.2 * np.sin(3 * t)], axis=-1) / 3
    tangent = unit(np.roll(path, -1, 0) - np.roll(path, 1, 0))
    side = unit(np.cross(tangent, (0, 0, 1)))
    turn = np.linspace(0, 2 * np.pi, around, endpoint=False)[:, None]
    normals = side[:, None] * np.cos(turn) + np.cross(tangent, side)[:, None] * np.sin(turn)
    lines = ["# A trefoil knot, from scripts/make_assets.py"]
    for key, rows in (("v", path[:, None] + 0.2 * normals), ("vn", normals)):
        lines += [f"{key} {x:.4f} {y:.4f} {z:.4f}" for x, y, z in rows.reshape(-1, 3)]
    for i, j in np.ndindex(along, around):
        corners = [(i + di) % along * around + (j + dj) % around + 1 for di, dj in ((0, 0), (0, 1), (1, 1), (1, 0))]
        lines.append("f " + " ".join(f"{corner}//{corner}" for corner in corners))
    (ASSETS / "trefoil.obj").write_text("\n".join(lines) + "\n")


def save_grids(name: str, grids: list[Field]) -> None:
    """An OBJ file of surfaces, each a grid of points. Points in the same place are joined."""
    points, index = np.unique(np.concatenate([grid.reshape(-1, 3) for grid in grids]).round(4) + 0, axis=0, return_inverse=True)
    lines = ["# From scripts/make_assets.py"] + [f"v {x:g} {y:g} {z:g}" for x, y, z in points]
    for grid in grids:
        rows, columns, _ = grid.shape
        corner, index = index[: rows * columns].reshape(rows, columns) + 1, index[rows * columns :]
        for i, j in np.ndindex(rows - 1, columns - 1):
            face = dict.fromkeys((corner[i, j], corner[i + 1, j], corner[i + 1, j + 1], corner[i, j + 1]))
            lines += ["f " + " ".join(map(str, face))] * (len(face) > 2)
    (ASSETS / name).write_text("\n".join(lines) + "\n")


def lathe(name: str, outline: list[tuple[float, float]], sides: int) -> None:
    """Rounds an outline of radii and heights by cutting its corners twice, and turns it about y."""
    curve = np.array(outline, float)
    for _ in range(2):
        cuts = np.stack([0.75 * curve[:-1] + 0.25 * curve[1:], 0.25 * curve[:-1] + 0.75 * curve[1:]], axis=1)
        curve = np.concatenate([curve[:1], cuts.reshape(-1, 2)[1:-1], curve[-1:]])
    radius, y = curve.T[..., None]
    turn = np.linspace(0, 2 * np.pi, sides + 1)
    save_grids(name, [np.stack(np.broadcast_arrays(radius * np.cos(turn), y, radius * np.sin(turn)), axis=-1)])


def rounded_box(name: str, half_size: tuple[float, float, float], radius: float, bulge: float = 0) -> None:
    """Each face is a grid that is fine near its edges. `bulge` swells the top and the bottom, as in a cushion."""
    inner = np.array(half_size) - radius
    edge = radius * np.tan(np.linspace(0, np.pi / 4, 4))
    steps = [np.concatenate([-half - edge[::-1], np.linspace(-0.96, 0.96, 6) * half, half + edge]) for half in inner]
    cube = np.stack(np.meshgrid(*steps, indexing="ij"), axis=-1)
    points = cube.clip(-inner, inner) + radius * unit(cube - cube.clip(-inner, inner) + 1e-12)
    points[..., 1] *= 1 + bulge * np.prod(1 - (points[..., ::2] / half_size[::2]) ** 2, axis=-1)
    faces = [np.moveaxis(points, axis, 0)[end] for axis in range(3) for end in (0, -1)]
    save_grids(name, [face[::-1] if n in (0, 3, 4) else face for n, face in enumerate(faces)])


def plant() -> None:
    """Leaves on arching stalks, about one unit high."""
    random = np.random.default_rng(7)
    along = np.concatenate([np.linspace(0, 0.5, 5), np.linspace(0.55, 1, 10)])[:, None]
    blade = ((along - 0.55) / 0.45).clip(0)
    leaves = []
    for n in range(26):
        length, lean, turn = 1.15 - 0.022 * n + random.uniform(-0.1, 0.1), 0.45 + 0.05 * n, 2.4 * n
        tilt = lean * (0.2 + 1.1 * along**2.5)
        out, y = (np.cumsum(part(tilt) * np.diff(along, axis=0, prepend=0), axis=0) * length for part in (np.sin, np.cos))
        side = (0.004 * (1 - blade) + 0.075 * np.sin(np.pi * blade**0.8).clip(0) ** 0.8) * np.linspace(-1, 1, 5)
        out, y = out - 0.4 * abs(side) * np.cos(tilt), y + 0.4 * abs(side) * np.sin(tilt)
        leaves.append(np.stack([out * np.cos(turn) - side * np.sin(turn), y, out * np.sin(turn) + side * np.cos(turn)], axis=-1))
    save_grids("plant.obj", leaves)


def furnishings() -> None:
    rounded_box("cushion.obj", (0.5, 0.1, 0.45), 0.07, 0.45)
    rounded_box("flask.obj", (0.4, 0.5, 0.2), 0.07)
    lathe("vase.obj", [(0, 0), (0.16, 0), (0.2, 0.02), (0.42, 0.35), (0.3, 0.66), (0.08, 0.76), (0.08, 0.95), (0.13, 1.02), (0.06, 0.97), (0.05, 0.7)], 32)


if __name__ == "__main__":
    for generate in (planks, bricks, planet, sunset, evening, marble, ripples, trefoil, plant, furnishings):
        generate()
