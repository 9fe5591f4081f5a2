"""minirt side by side with other programs. Each comparison checks the pictures before it reports a time."""

import math
import shutil
from dataclasses import dataclass
from statistics import geometric_mean

from measure import (FULL_HD, MINIRT, PROGRAMS, WORK, agreement, figure, generated, process_ms, run_json, table)

PLAIN = ["room", "molecule", "flake", "forest", "cloud"]


@dataclass
class Race:
    """Geometric means over the seeds, and the worst agreement."""

    scene: str
    ours: float
    theirs: float
    our_build: float
    their_build: float
    agreement: float

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours


def race_embree(kind: str, seeds: list[int]) -> Race:
    frames = 3 if kind == "cloud" else 15
    times, shares = [], []
    for seed in seeds:
        scene = generated(kind, seed)
        theirs = run_json(PROGRAMS / "embree_frame", scene, *FULL_HD.split("x"), frames, "embree.ppm")
        ours = run_json(MINIRT, scene, "--size", FULL_HD, "--bench", frames, "-o", "minirt.ppm")
        shares.append(agreement("embree.ppm", "minirt.ppm", least=99))
        times.append([max(side[key], 0.001) for key in ("frame_ms", "build_ms") for side in (ours, theirs)])
    return Race(kind, *map(geometric_mean, zip(*times)), min(shares))


def plain_ratio(races: list[Race]) -> float:
    return geometric_mean(race.ratio for race in races if race.scene in PLAIN)


def embree_table(races: list[Race]) -> str:
    rows = [(r.scene, r.ours, r.theirs, f"**{r.ratio:.1f}**", r.our_build, r.their_build, f"{r.agreement:.2f}%")
            for r in races]
    heading = ["Scene", "minirt, ms", "Embree, ms", "Times as fast", "minirt's build, ms", "Embree's build, ms",
               "Pixels that agree"]
    return table(heading, rows) + f"\nGeometric mean of the first five: **{plain_ratio(races):.1f}** times.\n"


def embree_chart(races: list[Race]) -> str:
    """An SVG bar for each scene, against a line at Embree's speed."""
    left, top, pitch = 100, 48, 30
    unit, bottom = 400 / max(1, *(race.ratio for race in races)), top + pitch * len(races)
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="680" height="{bottom + 30}" font-family="sans-serif" '
             'font-size="14" fill="#222">', '<rect width="100%" height="100%" fill="#fff"/>',
             f'<text x="16" y="28" font-weight="bold">Frame rate at {FULL_HD}, as a multiple of Embree\'s</text>']
    for row, race in enumerate(races):
        y, width = top + pitch * row, round(unit * race.ratio)
        parts += [f'<text x="{left - 10}" y="{y + 16}" text-anchor="end">{race.scene}</text>',
                  f'<rect x="{left}" y="{y}" width="{width}" height="22" fill="#3b7dd8"/>',
                  f'<text x="{left + width + 8}" y="{y + 16}">{race.ratio:.1f}× ({figure(race.ours)} ms)</text>']
    parts += [f'<path d="M{left + unit:.0f} {top - 6}V{bottom}" stroke="#222" stroke-dasharray="4 3"/>',
              f'<text x="{left + unit:.0f}" y="{bottom + 17}" text-anchor="middle">Embree</text>', "</svg>\n"]
    return "\n".join(parts)


def povray_element(kind: str, *fields: str) -> str:
    """One line of the room scene in POV-Ray's language."""
    paint = f"pigment {{ rgb <{fields[-1]}>/255 }} finish {{ ambient 1 diffuse 1 }}"
    match kind, *fields:
        case "A", ratio, _:
            return f"global_settings {{ assumed_gamma 1 ambient_light {ratio} }}"
        case "C", eye, aim, fov:
            reach = 0.5 / math.tan(math.radians(float(fov)) / 2)
            return f"camera {{ location <{eye}> right -x up y*9/16 direction z*{reach} look_at <{eye}>+<{aim}> }}"
        case "L", position, brightness, _:
            return f"light_source {{ <{position}> rgb {brightness} }}"
        case "pl", point, normal, _:
            return f"plane {{ <{normal}>, 0 translate <{point}> {paint} }}"
        case "sp", centre, diameter, _:
            return f"sphere {{ <{centre}>, {diameter}/2 {paint} }}"
        case "cy", centre, axis, diameter, height, _:
            half = f"vnormalize(<{axis}>)*{height}/2"
            return f"cylinder {{ <{centre}>-{half}, <{centre}>+{half}, {diameter}/2 {paint} }}"
    raise ValueError(kind)


def whole_process(seed: int) -> str:
    scene = generated("room", seed)
    ours = process_ms(21, MINIRT, scene, "--size", FULL_HD, "--samples", 1, "-o", "minirt.png")
    rows = [("`minirt --version`", process_ms(21, MINIRT, "--version")),
            (f"`minirt room.rt --size {FULL_HD} --samples 1 -o out.png`", ours)]
    if not shutil.which("povray"):
        return table(["Command", "ms"], rows) + "\nPOV-Ray is not installed.\n"
    elements = [povray_element(*line.split()) for line in scene.read_text().splitlines()]
    (WORK / "room.pov").write_text("\n".join(["#version 3.7;", *elements, ""]))
    options = ["room.pov", "+W1920", "+H1080", "-A", "-D", "File_Gamma=1"]
    theirs = process_ms(3, "povray", *options)
    share = agreement("minirt.png", "room.png", least=99)
    rows.append((f"`povray {' '.join(options)}`", theirs))
    return table(["Command", "ms"], rows) + (
        f"\nminirt is **{theirs / ours:.0f}** times as fast as POV-Ray, and {share:.2f}% of the pixels agree.\n")
