"""Benchmark scenes for path tracing. The seed changes the objects and the view.

  cornell   a closed box with a ceiling panel, two blocks, a glass ball and a metal one
  weekend   about 480 matte, metal and glass balls under an even sky
  town      10,000 blocks under sun and sky
  hall      a knot of 204,800 triangles in a room that is lit through its windows
  thicket   one mesh of 500,000 triangles: rough ground and leafy bushes, under sun and sky
  lanterns  256 glowing balls among 2,000 blocks at night
"""

import math
import random
from pathlib import Path

import numpy as np

from path_scene_builder import EMITTER, GLASS, METAL, Array, Material, Scene, Triple


def colour(low: int = 60) -> Triple:
    return random.randint(low, 235), random.randint(low, 235), random.randint(low, 235)


WHITE, CLEAR = Material((222, 222, 222)), Material((255, 255, 255), GLASS, 1.5)


def cornell() -> Scene:
    scene = Scene((0, 3, 2.7), (0, 2.2, -3), 100)
    red, green = Material((200, 60, 50)), Material((80, 180, 80))
    for centre, axis, material in [((0, 0, 0), 1, WHITE), ((0, 6, 0), 1, WHITE), ((0, 3, -3), 2, WHITE),
                                   ((0, 3, 3), 2, WHITE), ((-3, 3, 0), 0, red), ((3, 3, 0), 0, green)]:
        scene.square(centre, axis, 6, material)
    scene.square((0, 5.99, -0.8), 1, 1.6, Material((255, 240, 215), EMITTER, 14))
    scene.box((-1.1, 1.7, -1.7), (1.6, 3.39, 1.6), WHITE, random.uniform(10, 30))
    scene.box((1.4, 0.7, -1.4), (1.5, 1.39, 1.5), WHITE, random.uniform(-30, -10))
    scene.sphere((1.4, 2.05, -1.4), 0.64, Material((250, 215, 140), METAL, 0.25))
    scene.sphere((random.uniform(-0.3, 0.3), 1.3, 0.1), 0.5, CLEAR)
    return scene


def weekend() -> Scene:
    scene = Scene((13, 2.2, 3), (0, 0.3, 0), 36, (225, 235, 255))
    scene.square((0, 0, 0), 1, 400, Material((188, 188, 188)))
    for x, material in [(0, CLEAR), (-4, Material((170, 124, 89))), (4, Material((218, 203, 188), METAL, 0))]:
        scene.sphere((x, 1.001, 0), 1, material)
    for i in range(22 * 22):
        x, z = i % 22 - 11 + 0.6 * random.random(), i // 22 - 11 + 0.6 * random.random()
        metal = Material(colour(180), METAL, round(random.uniform(0.1, 0.3), 2))
        if min(math.hypot(x - big, z) for big in (-4, 0, 4)) > 1:
            scene.sphere((x, 0.201, z), 0.2, random.choices([Material(colour()), metal, CLEAR], [16, 3, 1])[0])
    return scene


def blocks(scene: Scene, side: int) -> None:
    scene.square((0, 0, 0), 1, 8 * side, Material((170, 170, 165)))
    palette = [Material(colour(140)) for _ in range(24)]
    for i in range(side * side):
        height = 0.8 + 5 * random.random() ** 3
        scene.box((3 * (i % side - side / 2), height / 2 - 0.01, 3 * (i // side - side / 2)),
                  (random.uniform(1, 1.6), height, random.uniform(1, 1.6)), random.choice(palette),
                  random.uniform(0, 90))


def town() -> Scene:
    scene = Scene((20, 22, 120), (0, 0, 80), 70, (150, 175, 215))
    scene.sun((-0.6, -0.6, -0.3), 0.9)
    blocks(scene, 100)
    return scene


def unit(vectors: Array) -> Array:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def hall() -> Scene:
    scene = Scene((4.5, 2, 8.5), (0, -0.3, 0), 80, (225, 238, 255))
    scene.sun((0.8, -0.55, -0.2), 3)
    for centre, size in [((0, -4.2, 0), (24, 0.4, 24)), ((0, 6.2, 0), (24, 0.4, 24)), ((0, 1, -10), (0.4, 10.2, 22)),
                         ((0, 1, 10), (0.4, 10.2, 22)), ((9, 1, 0), (21, 10.3, 0.4)), ((-9, -3, 0), (21, 2.3, 0.4))]:
        scene.box(centre, size, WHITE)
    for z in range(-8, 9, 4):
        scene.box((-9, 1, z), (1.2, 10.1, 0.8), WHITE)
    t, turn = np.meshgrid(np.arange(1600) * math.tau / 1600, np.arange(64) * math.tau / 64, indexing="ij")
    path = np.stack([np.sin(t) + 2 * np.sin(2 * t), np.cos(t) - 2 * np.cos(2 * t), -np.sin(3 * t)], -1)
    along = unit(np.roll(path, -1, 0) - path)
    u = unit(np.cross(along, (0, 0, 1)))
    radius = (0.6 + 0.08 * np.sin(5 * turn + 60 * t))[..., None]
    points = path + radius * (u * np.cos(turn)[..., None] + np.cross(along, u) * np.sin(turn)[..., None])
    a = np.arange(1600 * 64).reshape(1600, 64)
    b, c, d = np.roll(a, -1, 0), np.roll(a, (-1, -1), (0, 1)), np.roll(a, -1, 1)
    scene.mesh(points.reshape(-1, 3), np.stack([a, c, b, a, d, c], -1).reshape(-1, 3), Material(colour(120)))
    return scene


def thicket() -> Scene:
    scene = Scene((0, 7, 24), (0, 0, 8), 65, (170, 195, 235))
    scene.sun((-0.5, -0.7, -0.4), 1)
    rng = np.random.default_rng(random.getrandbits(32))
    x, z = np.meshgrid(np.linspace(-40, 40, 317), np.linspace(-40, 40, 317), indexing="ij")
    ground = np.stack([x, np.sin(x / 3) * np.cos(z / 4) + rng.normal(0, 0.03, x.shape), z], -1).reshape(-1, 3)
    a = np.arange(317 * 317).reshape(317, 317)[:-1, :-1]
    bushes = rng.uniform((-22, 1, -22), (22, 2.5, 18), (300, 1, 1, 3))
    leaves = (bushes + rng.normal(0, 0.55, (300, 1000, 1, 3)) + rng.normal(0, 0.08, (300, 1000, 3, 3))).reshape(-1, 3)
    faces = np.r_[np.stack([a, a + 1, a + 318, a, a + 318, a + 317], -1).ravel(), len(ground) + np.arange(len(leaves))]
    scene.mesh(np.r_[ground, leaves], faces.reshape(-1, 3), Material((150, 205, 130)))
    return scene


def lanterns() -> Scene:
    scene = Scene((8, 16, 50), (0, 0, 25), 70, (18, 22, 40))
    blocks(scene, 45)
    for i in random.sample(range(30 * 30), 256):
        centre = (3 * (i % 30 - 15), random.uniform(0.8, 2.5), 3 * (i // 30 - 15))
        scene.sphere(centre, 0.2, Material((255, random.randint(150, 240), random.randint(80, 220)), EMITTER, 30))
    return scene


KINDS = {f.__name__: f for f in (cornell, weekend, town, hall, thicket, lanterns)}


def write(kind: str, seed: int, stem: Path) -> None:
    random.seed(seed)
    KINDS[kind]().write(stem)
