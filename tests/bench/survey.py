"""Every feature, timed on one small stage, so that a slow corner stands out."""

import math
import random
import re
from collections.abc import Callable, Collection
from operator import itemgetter

import path_scenes
from measure import (FULL_HD, MINIRT, PROGRAMS, ROOT, WORK, best_of_three, frame_ms, generated, instruction_set_names,
                     run_json, table)

ASSETS = ROOT / "scenes" / "assets"
LIGHT = "L -6,12,8 0.8"
SHAPES = {
    "sp": "{p} 2", "cy": "{p} {axis} 1.4 1.6", "cone": "{p} {axis} 2 2", "cu": "{p} {axis} 1.4",
    "box": "{p} {axis} 1 1.4 1.8", "di": "{p} {axis} 2", "sq": "{p} {axis} 1.8", "rect": "{p} {axis} 2 1.4",
    "tr": "{p} {q} {r}", "mesh": "{p} {axis} 1", "torus": "{p} {axis} 1.6 0.5", "bulb": "{p} {axis} 2",
    "terrain": "{p} 2.4 1",
}
MATERIALS = {
    "highlight": "specular=0.6", "checker": "checker=0,0,0", "texture": f'texture="{ASSETS}/planet.jpg"',
    "bump": f'bump="{ASSETS}/planet-bump.png"', "emit": "emit=1", "mirror": "reflect=0.8", "glass": "transmit=1",
}
LIGHTS = {
    "sun": "sun 1,-2,-1 0.8", "spot": "spot -6,12,8 @0,0,0 60 0.8", "falloff": LIGHT + " falloff=20",
    "lamp": "sp -6,12,8 2 255,255,255 lamp=0.8", "day sky, fog": LIGHT + "\nsky day fog=60",
    "night sky": LIGHT + "\nsky night", "panorama": LIGHT + f'\nsky day texture="{ASSETS}/sunset.jpg"',
}


def stage(seed: int, shape: str = "sp", attributes: str = "", light: str = LIGHT, lens: str = "") -> str:
    """Twelve of one shape above a floor."""
    chance = random.Random(seed)
    lines = ["A 0.2 255,255,255", f"C 0,4,11 @0,1,0 65 {lens}", "pl 0,0,0 0,1,0 200,200,200", light]
    attributes += f' file="{ASSETS}/trefoil.obj"' if shape == "mesh" else ""
    for place in range(12):
        x, y, z = place % 4 * 3 - 4.5, chance.uniform(1.1, 2), place // 4 * 3 - 3
        axis = ",".join(f"{chance.uniform(low, 1):.3f}" for low in (-1, 0, 0))
        fields = SHAPES[shape].format(p=f"{x},{y},{z}", q=f"{x + 2},{y},{z}", r=f"{x},{y + 2},{z - 1}", axis=axis)
        lines.append(f"{shape} {fields} 220,140,90 {attributes}")
    return "\n".join(lines)


def ring_of_lights(count: int) -> str:
    turns = [2 * math.pi * i / count for i in range(count)]
    return "\n".join(f"L {10 * math.sin(turn):.3f},12,{10 * math.cos(turn):.3f} {0.8 / count:.4f}" for turn in turns)


def feature_table(title: str, names: Collection[str], time_of: Callable[[str], float]) -> str:
    return table([title, *names], [["ms", *best_of_three(lambda: map(time_of, names))]])


def features(seed: int) -> str:
    sampled = {"plain": stage(seed), "soft shadows": stage(seed, light=LIGHT + " radius=2"),
               "lens": stage(seed, lens="aperture=0.3"), "glossy": stage(seed, attributes="reflect=0.8 blur=0.2"),
               "frosted": stage(seed, attributes="transmit=1 blur=0.2")}
    return "\n".join([
        feature_table("Shape", SHAPES, lambda name: frame_ms(stage(seed, name))),
        feature_table("Material", MATERIALS, lambda name: frame_ms(stage(seed, attributes=MATERIALS[name]))),
        feature_table("Light and sky", LIGHTS, lambda name: frame_ms(stage(seed, light=LIGHTS[name]))),
        feature_table("Lights", ("1", "2", "4", "8", "27"),
                      lambda count: frame_ms(stage(seed, light=ring_of_lights(int(count))))),
        feature_table("Mode", ("trace", "flat", "march", "steps"), lambda mode: frame_ms(stage(seed), "--mode", mode)),
        feature_table("At 16 samples", sampled, lambda name: frame_ms(sampled[name], "--samples", 16, frames=3)),
    ])


def scaling(seed: int) -> str:
    rows = []
    for kind in ("room", "molecule", "forest"):
        scene, size = generated(kind, seed).read_text(), ("--size", FULL_HD)
        unlit = re.sub(r"^L .*", "", scene, flags=re.M)
        base = frame_ms(scene, *size, frames=41)
        one, eight = (frame_ms(unlit + ring_of_lights(count), *size, frames=15) for count in (1, 8))
        alone, pair = (frame_ms(scene, *size, "--threads", count, frames=41) for count in (1, 2))
        rows.append((kind, alone / pair, frame_ms(scene, *size, "--samples", 16, frames=5) / base, eight / one))
    return table(["Scene", "Speed of 2 threads to 1", "Cost of 16 samples to 1", "Cost of 8 lights to 1"], rows)


def instruction_sets(seed: int) -> str:
    names = instruction_set_names()
    scenes = {"room": (generated("room", seed), 41), "mountains": (ROOT / "scenes" / "mountains.rt", 3)}
    rows = [[title, *(frame_ms(scene.read_text(), "--simd", name, frames=frames) for name in names)]
            for title, (scene, frames) in scenes.items()]
    return table(["ms", *names, "Best to one lane"], [[*row, row[-1] / row[1]] for row in rows])


def examples(_seed: int) -> str:
    scenes = sorted((ROOT / "scenes").glob("*.rt"))
    times = best_of_three(lambda: (run_json(MINIRT, scene, "--bench", 9)["frame_ms"] for scene in scenes))
    return table(["Scene", "ms"], [(scene.name, ms) for scene, ms in zip(scenes, times)])


def sizes(seed: int) -> str:
    rows = []
    for count in (3, 1000, 100_000, 1_000_000, 10_000_000):
        scene = generated("cloud", seed, count)
        command = ("time", "--format=%M", "--output=peak", MINIRT, scene, "--bench", 5)
        times = best_of_three(lambda: itemgetter("load_ms", "build_ms", "frame_ms")(run_json(*command)))
        edited = run_json(PROGRAMS / "bench_operations", "edit", scene)
        peak = int((WORK / "peak").read_text()) * 1024 / 1e6
        rows.append((f"{count:,}", scene.stat().st_size / 1e6, *times, *edited.values(), peak))
    return table(["Spheres", "File, MB", "Load, ms", "Build, ms", "Frame, ms", "Move one, ms", "Pick, ms", "Save, ms",
                  "Peak of `--bench`, MB"], rows)


def editor(_seed: int) -> str:
    rows = [(f"{count:,}", *run_json(PROGRAMS / "bench_editor", count).values()) for count in (1000, 100_000, 1_000_000)]
    return table(["Parts", "Select all, ms", "Panel's frame, ms", "Group, ms", "Move the group, ms", "Add a copy, ms"], rows)


def images(seed: int) -> str:
    formats = run_json(PROGRAMS / "bench_operations", "images", generated("molecule", seed))
    return table(["Format", "Write, ms", "Read, ms", "kB"],
                 [(name, write, read, size / 1e3) for name, (write, read, size) in formats.items()])


def window(seed: int) -> str:
    flights = [(ROOT / "scenes" / name, "1280x720", "trace") for name in ("demo.rt", "mountains.rt")]
    flights += [(generated(kind, seed), FULL_HD, "trace") for kind in ("room", "molecule", "forest", "cloud")]
    for kind in ("cornell", "weekend"):
        path_scenes.write(kind, seed, WORK / f"{kind}-{seed}")
        flights.append((WORK / f"{kind}-{seed}.rt", "1280x720", "path"))
    rows = []
    for scene, size, mode in flights:
        stats = run_json("xvfb-run", "-a", "-s", f"-screen 0 {size}x24", ROOT / "tests/bench/fly", MINIRT, scene,
                         "--size", size, "--mode", mode, "--stats")
        name = scene.stem.split("-")[0] + (", path traced" if mode == "path" else "")
        rows.append((name, size, 1000 / stats["frame_ms"], float(stats["frame_ms_p99"]),
                     f"{stats['scale']:.0%}", float(stats["latency_ms"])))
    return table(["Scene", "Window", "Frames a second", "99th percentile, ms", "Width drawn", "Input to screen, ms"],
                 rows)
