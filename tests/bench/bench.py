"""Runs parts of the benchmark and prints their tables. docs/performance.md says what each measures."""

import argparse
import os
import re
from collections.abc import Callable
from pathlib import Path

import denoising
import embree_rows
import films
import path_race
import path_scenes
import survey
from embree_races import FRAME_PEERS
from groups import groups
from large_models import large_models
from measure import MINIRT, PROGRAMS, ROOT, WORK, instruction_set_names, run_json
from whole_process import whole_process

MANUAL = ROOT / "docs" / "performance.md"
ONE_SEED: dict[str, Callable[[int], str]] = {
    "process": whole_process, "models": large_models, "groups": groups,
    "window": survey.window, "scaling": survey.scaling,
    "simd": survey.instruction_sets, "features": survey.features, "examples": survey.examples, "sizes": survey.sizes,
    "images": survey.images, "films": films.films, "keys": films.keys, "editor": survey.editor,
}


def replace_block(page: Path, name: str, text: str) -> None:
    """Rewrites what stands between <!-- NAME --> and <!-- end -->."""
    block = re.compile(f"(?<=<!-- {name} -->\n).*?(?=<!-- end -->)", re.S)
    page.write_text(block.sub(lambda _: text, page.read_text(), count=1))


def machine() -> str:
    model = re.search(r"model name\s*: (.*)|$", Path("/proc/cpuinfo").read_text())[1] or os.uname().machine
    system = re.search(r'PRETTY_NAME="(.*)"|$', Path("/etc/os-release").read_text())[1]
    used = run_json(MINIRT, "--bench", 1)
    return f"{model}, {used['threads']} threads, {used['simd']}; {system}.\n"


def embree(options: argparse.Namespace) -> str:
    widths = options.simd or [name for name in instruction_set_names() if name in FRAME_PEERS]
    if not widths or not (PROGRAMS / "embree_frame").exists():
        return "This comparison needs Embree and AVX2.\n"
    models = [file.resolve() for file in options.models]
    results = embree_rows.measure(options.rows or list(embree_rows.TITLES), widths, options.seeds, models)
    if options.write:
        (ROOT / "docs" / "images" / "embree.svg").write_text(embree_rows.chart(results))
        ratio = embree_rows.row_ratio(results, "plain", widths[0])
        replace_block(ROOT / "README.md", "headline", (
            f"A 1920×1080 frame of a typical small scene takes {results[0].race.ours:.1f} ms on the benchmark's "
            f"machine. Over five scenes of 16 to a million\nobjects, minirt is **{ratio:.1f} times as fast "
            "as a tuned Embree renderer** that draws the same picture.\n"))
    return embree_rows.tables(results) + f"\nSeeds: {', '.join(map(str, options.seeds))}.\n"


def paths(options: argparse.Namespace) -> str:
    widths = options.simd or [name for name in instruction_set_names() if name in path_race.PATH_PEERS]
    if not widths or not (PROGRAMS / "embree_paths").exists():
        return "This comparison needs Embree and AVX2.\n"
    seed, folder, samples = options.seeds[0], options.references.resolve(), options.samples or path_race.SAMPLES
    results = [result for scene in options.scenes or path_scenes.KINDS
               for result in path_race.race(scene, seed, widths, samples, options.cycles, folder)]
    return f"{path_race.summary(results)}\n{path_race.details(results)}\nSeed: {seed}.\n"


def denoise(options: argparse.Namespace) -> str:
    if not (PROGRAMS / "embree_paths").exists():
        return "This measurement needs Embree.\n"
    return denoising.measure(options.scenes or list(path_scenes.KINDS), options.seeds[0],
                             options.samples or denoising.SAMPLES, options.references.resolve(),
                             [PROGRAMS / "embree_paths"])


RACES = {"embree": embree, "paths": paths, "denoise": denoise}


def parse_options(parts: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__,
                                     epilog="MINIRT=FILE in the environment measures that program instead.")
    parser.add_argument("parts", nargs="*", default="embree", choices=[*parts, "all"], help="default: embree")
    parser.add_argument("--seeds", nargs="+", type=int, default=[1, 2, 3], help="only embree uses more than the first")
    parser.add_argument("--write", action="store_true", help="put the results into the docs")
    parser.add_argument("--simd", nargs="+", choices=list(FRAME_PEERS), help="for embree and paths: only these widths")
    embree_only = parser.add_argument_group("for embree")
    embree_only.add_argument("--rows", nargs="+", choices=[*embree_rows.TITLES, *embree_rows.PLAIN], metavar="ROW",
                             help="only these of: %(choices)s")
    embree_only.add_argument("--models", nargs="+", type=Path, default=[], metavar="FILE", help="more OBJ models")
    paths_only = parser.add_argument_group("for paths and denoise")
    paths_only.add_argument("--scenes", nargs="+", choices=list(path_scenes.KINDS), metavar="SCENE",
                            help="only these of: %(choices)s")
    paths_only.add_argument("--samples", type=int, metavar="N",
                            help=f"default: {path_race.SAMPLES} for paths, {denoising.SAMPLES} for denoise")
    paths_only.add_argument("--cycles", action="store_true", help="race Blender's Cycles too")
    paths_only.add_argument("--references", type=Path, default=WORK, metavar="FOLDER",
                            help="where the reference pictures are kept; default: %(default)s")
    options = parser.parse_args()
    if options.write and (options.rows or options.simd or options.scenes or options.samples):
        parser.error("--write needs every row, scene and width, and the default samples")
    if options.samples is not None and options.samples < 2:
        parser.error("--samples must be at least 2")
    for file in options.models:
        if not file.is_file():
            parser.error(f"there is no file {file}")
    return options


def main() -> None:
    known = [*RACES, *ONE_SEED]
    options = parse_options(known)
    WORK.mkdir(exist_ok=True)
    for part in ["machine", *(name for name in known if name in options.parts or "all" in options.parts)]:
        if part in ONE_SEED:
            text = ONE_SEED[part](options.seeds[0])
        else:
            text = machine() if part == "machine" else RACES[part](options)
        print(f"## {part}\n\n{text}", flush=True)
        if options.write:
            replace_block(MANUAL, part, f"\n{text}\n")


if __name__ == "__main__":
    main()
