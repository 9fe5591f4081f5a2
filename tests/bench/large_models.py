"""Large models from the command to a picture, side by side with f3d. Each picture is checked before it is timed."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from measure import MINIRT, WORK, agreement, pixels_of, process_ms, run, table
from model_files import WRITERS, rippled_ring, write_glb

MILLION = 1_000_000


def ring_file(extension: str, triangles: int) -> Path:
    """It is kept for the next run. The ring lies flat in each format's own axes."""
    file = WORK / f"ring-{triangles}.{extension}"
    if not file.exists():
        points, normals, faces = rippled_ring(triangles)
        if extension != "stl":
            points, normals = (vectors[:, [0, 2, 1]] * [1, 1, -1] for vectors in (points, normals))
        WRITERS[extension](file, points, normals, faces)
    return file


@contextmanager
def display() -> Iterator[str]:
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24"], stdout=subprocess.PIPE,
                          stderr=subprocess.DEVNULL, text=True) as server:
        try:
            assert server.stdout
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


def held_bytes(file: Path) -> int:
    """The resident memory while minirt waits to write its picture to a full pipe. `--bench` frees nothing first."""
    with subprocess.Popen([MINIRT, file, "--bench", "1", "--size", "256x144", "-o", "-"], stdout=subprocess.PIPE,
                          stderr=subprocess.DEVNULL) as program:
        assert program.stdout
        os.read(program.stdout.fileno(), 1)
        time.sleep(0.05)
        pages = int(Path(f"/proc/{program.pid}/statm").read_text().split()[1])
        program.stdout.read()
    return pages * os.sysconf("SC_PAGE_SIZE")


def peak_bytes(file: Path) -> int:
    run("time", "--format=%M", "--output=peak", MINIRT, file, "--samples", 1, "--size", "256x144", "-o", "peak.png")
    return 1024 * int((WORK / "peak").read_text())


def f3d_ms(file: Path, screen: str) -> float:
    ms = process_ms(5, "env", f"DISPLAY={screen}", "f3d", file, "--resolution=1280,720", "--output=f3d.png")
    if pixels_of("f3d.png").std() < 5:
        sys.exit(f"f3d drew nothing of {file}")
    return ms


def format_row(extension: str, screen: str) -> list[object]:
    file, tenth, tiny = (ring_file(extension, count) for count in (MILLION, MILLION // 10, 200))
    ours = process_ms(5, MINIRT, file, "-o", f"ring-{extension}.png")
    agreement("ring-glb.png", f"ring-{extension}.png", least=99)
    one_sample, small = (process_ms(5, MINIRT, model, "--samples", 1, "-o", "ring.png") for model in (file, tenth))
    theirs = f3d_ms(file, screen)
    return [extension.upper(), ours, one_sample, theirs, ours / theirs, one_sample / small,
            *((measure(file) - measure(tiny)) / MILLION for measure in (held_bytes, peak_bytes))]


def large_models(_seed: int) -> str:
    if not shutil.which("f3d"):
        return "f3d is not installed.\n"
    with display() as screen:
        rows = [format_row(extension, screen) for extension in WRITERS]
    sizes = []
    for copies in (2, 1002):
        write_glb(WORK / "copies.glb", *rippled_ring(MILLION // 10), copies)
        sizes.append(held_bytes(WORK / "copies.glb"))
    heading = ["A million triangles", "minirt, ms", "With `--samples 1`", "f3d, ms", "minirt / f3d",
               "Time / that of 100,000", "Bytes a triangle", "At the peak"]
    return table(heading, rows) + f"\nA thousand more instances of a mesh take {(sizes[1] - sizes[0]) / 1e6:.2f} MB.\n"
