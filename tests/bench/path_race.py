"""Path tracers raced to the same noise. Each run checks its picture before it reports a time."""

import json
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

import numpy as np
from numpy.typing import NDArray

import path_scenes
from measure import MINIRT, PROGRAMS, ROOT, WORK, run, table

PATH_PEERS = {"AVX-512": [PROGRAMS / "embree_paths"],
              "AVX2": ["env", "EMBREE_CONFIG=max_isa=avx2", PROGRAMS / "embree_paths_avx2"]}
CYCLES = ["blender", "-b", "--factory-startup", "--python-exit-code", 1,
          "-P", ROOT / "tests/bench/cycles_paths.py", "--"]
WIDTH, HEIGHT, SAMPLES, REFERENCE_SAMPLES, DEPTH = 480, 270, 64, 512, 8
PEER_SEED = 3  # The references have 1 and 2.
BLOCK_WIDTH, BLOCK_HEIGHT, MOST_BIAS = 60, 54, 0.03
Picture = NDArray[np.float64]


@dataclass
class Run:
    ms: float
    error: float  # The mean relative squared error.
    bias: float

    def speed_against(self, other: "Run") -> float:
        """Error falls in proportion to time, so their product is the cost of any one level of noise."""
        return other.ms * other.error / (self.ms * self.error)


@dataclass
class Result:
    """One scene at one width."""

    scene: str
    width: str
    minirt: Run
    embree: Run
    cycles: Run | None


def read_pfm(file: Path) -> Picture:
    data = file.read_bytes().split(b"\n", 3)[3]
    return np.frombuffer(data, "<f4").reshape(HEIGHT, WIDTH, 3).astype(float)


def references_of(stem: Path, folder: Path, peer: list[object]) -> list[Picture]:
    """Two independent pictures with little noise, which are kept for the next run."""
    files = [folder / f"{stem.name}-reference{seed}.pfm" for seed in (1, 2)]
    for seed, file in enumerate(files, 1):
        if not file.exists():
            print(f"making {file}", file=sys.stderr)
            run(*peer, f"{stem}.bin", WIDTH, HEIGHT, REFERENCE_SAMPLES, DEPTH, seed, "unfinished")
            folder.mkdir(parents=True, exist_ok=True)
            shutil.move(WORK / "unfinished", file)
    return [read_pfm(file) for file in files]


def error_and_bias(picture: Picture, first: Picture, second: Picture) -> tuple[float, float]:
    """The references' own noise drops out of the product of the two differences. Fireflies are left out."""
    truth = (first + second) / 2
    terms = np.sort(((picture - first) * (picture - second) / (truth**2 + 0.01)).mean(-1), None)
    fireflies = len(terms) // 1000
    ours, theirs = (each.reshape(-1, BLOCK_HEIGHT, WIDTH // BLOCK_WIDTH, BLOCK_WIDTH, 3).mean((1, 3, 4))
                    for each in (picture, truth))
    return float(terms[fireflies:-fireflies].mean()), float(np.percentile(abs(ours - theirs) / (theirs + 0.02), 95))


def checked_run(picture: Path, references: list[Picture], *command: object) -> Run:
    """The command lacks only the picture's name."""
    report = next(line for line in run(*command, picture).splitlines() if line.startswith("{"))
    error, bias = error_and_bias(read_pfm(picture), *references)
    if not bias <= MOST_BIAS:
        sys.exit(f"{picture} differs from the references by {bias:.1%}")
    return Run(json.loads(report)["frame_ms"], error, bias)


def race(scene: str, seed: int, widths: list[str], samples: int, with_cycles: bool, folder: Path) -> list[Result]:
    stem = WORK / f"{scene}-{seed}"
    path_scenes.write(scene, seed, stem)
    references = references_of(stem, folder, PATH_PEERS[widths[0]])
    job = [f"{stem}.bin", WIDTH, HEIGHT, samples, DEPTH, PEER_SEED]
    cycles = checked_run(Path(f"{stem}-cycles.pfm"), references, *CYCLES, *job) if with_cycles else None
    results = []
    for width in widths:
        print(f"{scene}, {width}", file=sys.stderr)
        embree = checked_run(Path(f"{stem}-embree.pfm"), references, *PATH_PEERS[width], *job)
        minirt = checked_run(Path(f"{stem}-minirt.pfm"), references, MINIRT, f"{stem}.rt", "--mode", "path",
                             "--denoise", "off", "--size", f"{WIDTH}x{HEIGHT}", "--samples", samples,
                             "--depth", DEPTH, "--simd", width, "--bench", 1, "-o")
        results.append(Result(scene, width, minirt, embree, cycles))
    return results


def summary(results: list[Result]) -> str:
    """Cycles chooses its own instruction set, and is set against minirt's first."""
    columns: dict[str, list[float]] = {}
    for one in results:
        columns.setdefault(f"Embree, {one.width}", []).append(one.minirt.speed_against(one.embree))
    for one in results:
        if one.cycles and one.width == results[0].width:
            columns.setdefault("Cycles", []).append(one.minirt.speed_against(one.cycles))
    rows = zip(dict.fromkeys(one.scene for one in results), *columns.values())
    means = ["Geometric mean", *(f"**{geometric_mean(column):.2f}**" for column in columns.values())]
    return table(["Times as fast, to the same noise, as", *columns], [*rows, means])


def details(results: list[Result]) -> str:
    rows = []
    for one in results:
        runs = {f"minirt, {one.width}": one.minirt, f"Embree, {one.width}": one.embree}
        if one.cycles and one.width == results[-1].width:
            runs["Cycles"] = one.cycles
        rows += [[one.scene, name, each.ms, f"{each.error:.5f}", f"{each.bias:.1%}"] for name, each in runs.items()]
    return table(["Scene", "Tracer", "ms", "Error", "Bias"], rows)
