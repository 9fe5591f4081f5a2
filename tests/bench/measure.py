"""What every part of the benchmark needs: scenes, timed runs, picture checks and tables."""

import json
import os
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("MINIRT_BUILD_DIR", ROOT / "build")).resolve()
WORK = BUILD / "bench"
MINIRT = Path(os.environ.get("MINIRT", BUILD / "minirt")).resolve()
PROGRAMS = BUILD / "tests" / "bench"
FULL_HD = "1920x1080"


def run(*command: object, text: str | None = None) -> str:
    done = subprocess.run(list(map(str, command)), input=text, capture_output=True, text=True, cwd=WORK)
    if done.returncode != 0:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stderr}")
    return done.stdout


def run_json(*command: object, text: str | None = None) -> dict[str, Any]:
    return json.loads(run(*command, text=text))


def process_ms(runs: int, *command: object) -> float:
    """The median time of a whole process."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        run(*command)
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def frame_ms(scene: str, *options: object, frames: int = 15) -> float:
    """A frame of the scene with this text."""
    return run_json(MINIRT, "-", "--bench", frames, *options, text=scene)["frame_ms"]


def best_of_three(times: Callable[[], Iterable[float]]) -> list[float]:
    """The least of each time over three rounds. Another process can hold a core for the whole of one short run."""
    return [min(tries) for tries in zip(*(list(times()) for _ in range(3)))]


def generated(kind: str, *seed_and_count: int) -> Path:
    """A scene of make_scene.py, which is kept for the next run."""
    arguments = [kind, *map(str, seed_and_count)]
    scene = WORK / ("-".join(arguments) + ".rt")
    if not scene.exists():
        with open(WORK / "unfinished", "w") as out:
            subprocess.run([sys.executable, ROOT / "tests/bench/make_scene.py", *arguments], stdout=out, check=True,
                           cwd=WORK)
        (WORK / "unfinished").rename(scene)
    return scene


def instruction_set_names() -> list[str]:
    """Those that both the program and this processor have, widest first."""
    return re.findall(r"--simd.*\{(.*)\}", run(MINIRT, "--help"))[0].split(",")


def pixels_of(name: str) -> NDArray[np.int16]:
    return np.asarray(Image.open(WORK / name).convert("RGB"), dtype=np.int16)


def agreement(first: str, second: str, least: float) -> float:
    """The percentage of pixels within 3 levels in two pictures. Below `least`, their times are not comparable."""
    share = 100 * float((abs(pixels_of(first) - pixels_of(second)).max(axis=2) <= 3).mean())
    if share < least:
        sys.exit(f"{WORK / first} and {WORK / second} agree on only {share:.2f}% of pixels")
    return share


def figure(value: object) -> str:
    """Three significant digits, and no exponent."""
    if not isinstance(value, float):
        return str(value)
    return f"{value:,.0f}" if value >= 100 else f"{value:.{1 if value >= 10 else 2 if value >= 0.1 else 3}f}"


def table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [heading, ["---"] + ["--:"] * (len(heading) - 1), *rows]
    return "".join("| " + " | ".join(map(figure, line)) + " |\n" for line in lines)
