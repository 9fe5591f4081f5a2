"""The rows of the comparison with Embree, and their tables and chart."""

import sys
from collections.abc import Callable
from dataclasses import astuple, dataclass
from functools import partial
from html import escape
from pathlib import Path
from statistics import geometric_mean

from embree_races import GENERATED_MODELS, Race, model_scene, race_bounces, race_frames
from measure import FULL_HD, figure, generated, table

PLAIN = ["room", "molecule", "flake", "forest", "cloud"]
TITLES = {
    "plain": ", ".join(PLAIN),
    "knot": "knot",
    "models": "models on a floor",
    "mirrors": "mirrors",
    "mirror-models": "those models, with `reflect=0.5`",
    "scatter-spheres": "scattered rays, 10,000 spheres",
    "scatter-mesh": "scattered rays, a mesh of 200,000 triangles",
    "scatter-loose": "scattered rays, 200,000 loose triangles",
}
Racer = Callable[[int, str], Race]  # From a seed and a width.


@dataclass
class Result:
    """One scene at one width: geometric means over the seeds, and the worst agreement."""

    row: str
    scene: str
    width: str
    race: Race

    @property
    def ratio(self) -> float:
        return self.race.theirs / self.race.ours


def racers_in(row: str, models: list[Path]) -> dict[str, Racer]:
    def on_floor(model: str | Path, seed: int, width: str) -> Race:
        return race_frames(model_scene(model, seed, "" if row == "models" else "reflect=0.5"), width)

    def as_generated(kind: str, seed: int, width: str) -> Race:
        return race_frames(generated(kind, seed), width)

    if row.startswith("scatter"):
        return {row: partial(race_bounces, row)}
    if row.endswith("models"):
        suffix = "" if row == "models" else ", reflecting"
        return {Path(model).name + suffix: partial(on_floor, model) for model in [*GENERATED_MODELS, *models]}
    return {kind: partial(as_generated, kind) for kind in (PLAIN if row == "plain" else [row])}


def measure(rows: list[str], widths: list[str], seeds: list[int], models: list[Path]) -> list[Result]:
    results = []
    for row in rows:
        for scene, racer in racers_in(row, models).items():
            for width in widths:
                print(f"{scene}, {width}", file=sys.stderr)
                *times, shares = zip(*(astuple(racer(seed, width)) for seed in seeds))
                means = [geometric_mean(max(time, 0.001) for time in column) for column in times]
                results.append(Result(row, scene, width, Race(*means, min(shares))))
    return results


def row_ratio(results: list[Result], row: str, width: str) -> float:
    return geometric_mean(one.ratio for one in results if (one.row, one.width) == (row, width))


def tables(results: list[Result]) -> str:
    rows, widths = dict.fromkeys(one.row for one in results), dict.fromkeys(one.width for one in results)
    summary = [[TITLES.get(row, row), *(f"**{row_ratio(results, row, width):.2f}**" for width in widths)]
               for row in rows]
    parts = [table(["Times as fast as Embree", *widths], summary)]
    heading = ["minirt", "Embree", "Times as fast", "minirt's build, ms", "Embree's build, ms", "Agreement"]
    for width in widths:
        parts.append(table([width, *heading], [details(one) for one in results if one.width == width]))
    return "\n".join(parts)


def details(result: Result) -> list[object]:
    race, unit = result.race, "ns" if result.row.startswith("scatter") else "ms"
    return [result.scene, f"{figure(race.ours)} {unit}", f"{figure(race.theirs)} {unit}", result.ratio, race.our_build,
            race.their_build, f"{race.agreement:.2f}%"]


def chart(results: list[Result]) -> str:
    """An SVG bar for each scene's frame at the first width, against a line at Embree's speed."""
    shown = [one for one in results if one.width == results[0].width and not one.row.startswith("scatter")]
    left, top, pitch = 140, 48, 30
    unit, bottom = 400 / max(1, *(one.ratio for one in shown)), top + pitch * len(shown)
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="680" height="{bottom + 30}" font-family="sans-serif" '
             'font-size="14" fill="#222">', '<rect width="100%" height="100%" fill="#fff"/>',
             f'<text x="16" y="28" font-weight="bold">Frame rate at {FULL_HD}, as a multiple of Embree\'s</text>']
    for place, one in enumerate(shown):
        y, width = top + pitch * place, round(unit * one.ratio)
        parts += [f'<text x="{left - 10}" y="{y + 16}" text-anchor="end">{escape(one.scene)}</text>',
                  f'<rect x="{left}" y="{y}" width="{width}" height="22" fill="#3b7dd8"/>',
                  f'<text x="{left + width + 8}" y="{y + 16}">{one.ratio:.1f}× ({figure(one.race.ours)} ms)</text>']
    parts += [f'<path d="M{left + unit:.0f} {top - 6}V{bottom}" stroke="#222" stroke-dasharray="4 3"/>',
              f'<text x="{left + unit:.0f}" y="{bottom + 17}" text-anchor="middle">Embree</text>', "</svg>\n"]
    return "\n".join(parts)
