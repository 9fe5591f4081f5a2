"""Groups, copies and cuts: what they cost to draw, to hold and to move."""

import math
import random
import re

from measure import (FULL_HD, MINIRT, PROGRAMS, ROOT, WORK, agreement, best_of_three, frame_ms, generated, run, run_json,
                     table)

STAGE = "A 0.2 255,255,255\nsun -1,-2,-1.5 0.8\npl 0,0,0 0,1,0 200,200,200\n"
SHAPE_LINE = re.compile(r"^(?:sp|cy|pl|tr|sq|cone|box) .*", re.M)


def grouped(scene: str, size: int, spin: float = 0) -> str:
    """The same scene, with each run of `size` shapes in a group."""
    count = 0

    def member(line: re.Match[str]) -> str:
        nonlocal count
        count += 1
        return f"{line[0]} in=g{(count - 1) // size}"

    members = SHAPE_LINE.sub(member, scene)
    return members + "".join(f"\ngroup g{n} 0,0,0 0,1,0 spin={spin}" for n in range(math.ceil(count / size)))


def copies(seed: int, count: int) -> str:
    """A field of copies of a bush of 100 parts."""
    chance = random.Random(seed)
    side = math.isqrt(count)
    lines = [f"C 0,12,{1.5 * side + 10} @0,0,{0.8 * side} 70", STAGE, "group bush 0,0,0 0,1,0 hidden=yes"]
    for _ in range(50):
        x, y, z = chance.uniform(-1, 1), chance.uniform(0.5, 2), chance.uniform(-1, 1)
        lines.append(f"cy {x / 2:.3f},{y / 2:.3f},{z / 2:.3f} {x:.3f},{y:.3f},{z:.3f} 0.05 {math.hypot(x, y, z):.3f} "
                     "120,80,40 in=bush")
        lines.append(f"sp {x:.3f},{y:.3f},{z:.3f} 0.4 60,{chance.randrange(130, 220)},60 in=bush")
    for n in range(count):
        lines.append(f"copy bush {3 * (n % side - side / 2)},0,{3 * (n // side - side / 2)} 0,1,0 "
                     f"spin={chance.randrange(360)}")
    return "\n".join(lines)


def drilled_block(holes: int) -> str:
    """The holes take the same share of the top, however many there are."""
    columns = math.isqrt(holes * 5 // 2)
    rows, pitch = holes // columns, 10 / columns
    lines = ["C 0,7,8 @0,1,0 60", STAGE, "group block 0,1,0 0,1,0", "box 0,0,0 0,1,0 4 1 10 220,140,90 in=block"]
    for n in range(holes):
        x, z = (n % columns - (columns - 1) / 2) * pitch, (n // columns - (rows - 1) / 2) * pitch
        lines.append(f"cy {x:.3f},0,{z:.3f} 0,1,0 {0.6 * pitch:.3f} 1.2 90,140,220 in=block role=cut")
    return "\n".join(lines)


def against_ungrouped(seed: int) -> str:
    rows = []
    for name, *count in (("room",), ("molecule",), ("flake",), ("forest",), ("cloud", 100_000)):
        plain = generated(name, seed, *count).read_text()
        scenes = [plain, grouped(plain, 10**9), grouped(plain, 10**9, 1e-5), grouped(plain, 10)]
        for n, scene in enumerate(scenes):
            run(MINIRT, "-", "--samples", 1, "-o", f"grouped-{n}.ppm", text=scene)
            agreement("grouped-0.ppm", f"grouped-{n}.ppm", 99.8)
        alone, *others = best_of_three(lambda: (frame_ms(scene, "--size", FULL_HD, frames=21) for scene in scenes))
        rows.append((name, alone, *(other / alone for other in others)))
    return table(["Scene", "Ungrouped, ms", "Cost as one group", "As one that is turned", "In groups of ten"], rows)


def peak_mb(scene: str) -> float:
    run("time", "--format=%M", "--output=peak", MINIRT, "-", "--bench", 1, text=scene)
    return int((WORK / "peak").read_text()) * 1024 / 1e6


def groups(seed: int) -> str:
    field, large = WORK / "copies.rt", WORK / "large-group.rt"
    field.write_text(copies(seed, 10_000))
    large.write_text(grouped(generated("cloud", seed, 100_000).read_text(), 10**9))
    flight = run_json("xvfb-run", "-a", "-s", "-screen 0 1280x720x24", ROOT / "tests/bench/fly", MINIRT, field, "--stats")
    moved = run_json(PROGRAMS / "bench_operations", "move", large)
    few, many = (frame_ms(drilled_block(holes)) for holes in (10, 1000))
    return against_ungrouped(seed) + "\n" + table(["What", "Result"], [
        ("10,000 copies of 100 parts: the whole program's peak, MB", peak_mb(field.read_text())),
        ("Their frame, ms", frame_ms(field.read_text())),
        ("Flying over them: frames a second", 1000 / flight["frame_ms"]),
        ("Flying over them: width drawn", f"{flight['scale']:.0%}"),
        ("Moving a group of 100,000 parts, with the renderer's update, ms", moved["move_ms"]),
        ("The first such move, ms", moved["first_move_ms"]),
        ("A block with 10 holes, ms", few),
        ("With 1,000 holes, ms", many),
    ])
