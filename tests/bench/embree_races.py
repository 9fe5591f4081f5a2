"""minirt against Embree, one scene at one vector width. Each race checks the picture before it reports a time."""

import random
import sys
from dataclasses import dataclass
from pathlib import Path

import make_model
from measure import FULL_HD, MINIRT, PROGRAMS, WORK, agreement, generated, pixels_of, run_json

FRAME_PEERS = {"AVX-512": "embree_frame", "AVX2": "embree_frame_avx2"}
GENERATED_MODELS = {"scan": make_model.scan, "sculpt": make_model.sculpt}
BOX_SIZE, BOX_SAMPLES, SHALLOW, DEEP = (512, 256), 4, 2, 8
GLOW = 25  # What each hit in the box adds to a pixel; see make_scene.py.


@dataclass
class Race:
    """Times in ms for a frame or a build, or in ns for a scattered ray."""

    ours: float
    theirs: float
    our_build: float
    their_build: float
    agreement: float


def model_scene(model: str | Path, seed: int, attributes: str) -> Path:
    """A generated model, or the user's file, on a floor. The seed also picks the side that it is seen from."""
    name = f"{model}-{seed}.obj" if isinstance(model, str) else "own.obj"
    if isinstance(model, Path):
        make_model.write_obj(WORK / name, *make_model.read_obj(model))
    elif not (WORK / name).exists():
        make_model.write_obj(WORK / "unfinished", *GENERATED_MODELS[model](seed))
        (WORK / "unfinished").rename(WORK / name)
    side = random.Random(seed).uniform(-5, 5)
    (WORK / "model.rt").write_text(
        f"A 0.2 255,255,255\nC {side},6,11 {-side},-2.5,-11 70\nL -8,18,12 0.8 255,255,255\n"
        f"pl 0,0,0 0,1,0 200,200,200\nmesh 0,0,0 0,1,0 1 220,170,120 file={name} smooth=0 {attributes}\n")
    return WORK / "model.rt"


def race_frames(scene: Path, width: str) -> Race:
    frames = 3 if scene.name.startswith("cloud") else 15
    theirs = run_json(PROGRAMS / FRAME_PEERS[width], scene, *FULL_HD.split("x"), frames, "embree.ppm")
    ours = run_json(MINIRT, scene, "--simd", width, "--size", FULL_HD, "--depth", 8, "--bench", frames,
                    "-o", "minirt.ppm")
    share = agreement("embree.ppm", "minirt.ppm", least=99)
    return Race(ours["frame_ms"], theirs["frame_ms"], ours["build_ms"], theirs["build_ms"], share)


def race_bounces(kind: str, seed: int, width: str) -> Race:
    """The cost of one more bounce. Red counts a path's hits, and green those on the objects rather than the walls."""
    scene = generated(kind, seed)
    columns, rows = BOX_SIZE
    theirs = run_json(PROGRAMS / "embree_bounces", scene, columns, rows, SHALLOW, DEEP)
    shallow, deep = (run_json(MINIRT, scene, "--simd", width, "--size", f"{columns}x{rows}", "--samples", BOX_SAMPLES,
                              "--depth", depth, "--bench", 3, "-o", f"depth-{depth}.ppm") for depth in (SHALLOW, DEEP))
    hits, on_objects, _ = (pixels_of(f"depth-{DEEP}.ppm") - pixels_of(f"depth-{SHALLOW}.ppm")).mean(axis=(0, 1)) / GLOW
    bounces = DEEP - SHALLOW
    error = max(abs(hits / bounces - 1), abs(on_objects / bounces - theirs["share_on_objects"]))
    if error > 0.02:
        sys.exit(f"{scene}: in {bounces} bounces minirt's paths make {hits:.2f} hits, {on_objects:.2f} of them on "
                 f"objects; Embree's make {bounces * theirs['share_on_objects']:.2f} on objects")
    ray_ns = 1e6 * (deep["frame_ms"] - shallow["frame_ms"]) / (columns * rows * BOX_SAMPLES * bounces)
    build_ms = min(shallow["build_ms"], deep["build_ms"])
    return Race(ray_ns, theirs["ray_ns"], build_ms, theirs["build_ms"], 100 * (1 - error))
