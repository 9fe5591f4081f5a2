"""A film against its drawing and its encoding alone, and the pace of many keyed objects."""

import random
import shlex
import shutil
import subprocess
import sys

from measure import FULL_HD, MINIRT, PROGRAMS, ROOT, WORK, best_of_three, generated, process_ms, run_json, table

SECONDS = 10
KEYED_OBJECTS = 10_000


def ms_with_ffmpeg(script: str, *command: object) -> float:
    """The time of a command that finds this script in ffmpeg's place."""
    stand_in = WORK / "bin" / "ffmpeg"
    stand_in.parent.mkdir(exist_ok=True)
    stand_in.write_text(f"#!/bin/bash\n{script}\n")
    stand_in.chmod(0o755)
    return process_ms(1, "env", f"PATH={stand_in.parent}:/usr/bin:/bin", *command)


def turntable_row(title: str, ffmpeg: str, *scene_and_options: object) -> list[object]:
    """The frames are kept on disk meanwhile, which takes 2.5 GB."""
    film = [MINIRT, *scene_and_options, "--size", FULL_HD, "--turntable", SECONDS, "-o", "film.mp4"]
    raw = WORK / "frames.raw"
    ms_with_ffmpeg('cat >frames.raw; printf "%q " "${@:1:$#-1}" >arguments; echo >"${!#}"', *film)
    arguments = [str(raw) if word == "pipe:0" else word for word in shlex.split((WORK / "arguments").read_text())]
    drawing, encoding, whole = best_of_three(lambda: (ms_with_ffmpeg('cat >/dev/null; echo >"${!#}"', *film),
                                                      process_ms(1, ffmpeg, *arguments, "alone.mp4"),
                                                      process_ms(1, *film)))
    raw.unlink()
    if subprocess.run(["cmp", "-s", WORK / "film.mp4", WORK / "alone.mp4"]).returncode != 0:
        sys.exit(f"{WORK / 'film.mp4'} and {WORK / 'alone.mp4'} differ")
    return [title, drawing / 1000, encoding / 1000, whole / 1000, whole / max(drawing, encoding)]


def keyed_scene(seed: int) -> str:
    """Balls in a cube, each of which crosses a tenth of it in each of four seconds."""
    rng = random.Random(seed)
    lines = ["A 0.2 255,255,255", "C 0,0,150 0,0,-1 70", "L 80,120,150 0.8 255,255,255"]
    for ball in range(KEYED_OBJECTS):
        place = [rng.uniform(-50, 50) for _ in range(3)]
        lines.append("sp {:.3f},{:.3f},{:.3f} 1.5 220,120,60 name=b{}".format(*place, ball))
        for second in range(1, 5):
            place = [part + rng.uniform(-10, 10) for part in place]
            lines.append("key {} b{} position={:.3f},{:.3f},{:.3f}".format(second, ball, *place))
    return "\n".join([*lines, ""])


def keys(seed: int) -> str:
    (WORK / "keyed.rt").write_text(keyed_scene(seed))
    times = run_json(PROGRAMS / "bench_operations", "play", "keyed.rt")
    steps = [times["keys_ms"], times["update_ms"], times["draw_ms"]]
    window = run_json("env", "PLAY=1", "xvfb-run", "-a", "-s", "-screen 0 1280x720x24", ROOT / "tests/bench/fly", MINIRT,
                      "keyed.rt", "--size", "1280x720", "--stats")
    return table(["Keyed objects", "Keys, ms", "Tree, ms", "Drawing, ms", "Frames a second", "In a 1280x720 window",
                  "Width drawn there"],
                 [[f"{KEYED_OBJECTS:,}", *steps, 1000 / sum(steps), 1000 / window["frame_ms"],
                   f"{window['scale']:.0%}"]])


def films(seed: int) -> str:
    ffmpeg = shutil.which("ffmpeg")
    if not ffmpeg:
        return "This measurement needs ffmpeg.\n"
    rows = [turntable_row("The benchmark's room, at 16 samples", ffmpeg, generated("room", seed)),
            turntable_row("The same at 1 sample", ffmpeg, generated("room", seed), "--samples", 1),
            turntable_row("`room.rt` with `--mode trace`, at 1 sample", ffmpeg, ROOT / "scenes/room.rt",
                          "--mode", "trace", "--samples", 1)]
    return table(["Turntable", "Drawing alone, s", "Encoding alone, s", "Film, s", "Times the longer"], rows)
