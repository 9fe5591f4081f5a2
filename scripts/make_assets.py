#!/usr/bin/python3
"""Generates the textures and the mesh in scenes/assets. Needs python3-numpy and python3-pil."""

from pathlib import Path

import numpy as np
from PIL import Image

ASSETS = Path(__file__).resolve().parent.parent / "scenes" / "assets"
Field = np.ndarray
Stops = dict[float, tuple[int, int, int]]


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


if __name__ == "__main__":
    for generate in (planks, bricks, planet, sunset, trefoil):
        generate()
