"""Runs parts of the benchmark and prints their tables. docs/performance.md says what each measures."""

import argparse
import os
import re
from collections.abc import Callable
from pathlib import Path

import peers
import survey
from measure import MINIRT, PROGRAMS, ROOT, WORK, run_json

MANUAL = ROOT / "docs" / "performance.md"
ONE_SEED: dict[str, Callable[[int], str]] = {
    "process": peers.whole_process, "window": survey.window, "scaling": survey.scaling,
    "simd": survey.instruction_sets, "features": survey.features, "examples": survey.examples, "sizes": survey.sizes,
    "images": survey.images,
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


def embree(seeds: list[int], write: bool) -> str:
    if not (PROGRAMS / "embree_frame").exists():
        return "Embree is not installed.\n"
    races = [peers.race_embree(kind, seeds) for kind in [*peers.PLAIN, "knot", "mirrors"]]
    if write:
        (ROOT / "docs" / "images" / "embree.svg").write_text(peers.embree_chart(races))
        replace_block(ROOT / "README.md", "headline", (
            f"A 1920×1080 frame of a typical small scene takes {races[0].ours:.1f} ms on the benchmark's machine. "
            f"Over five scenes of 16 to a million\nobjects, minirt is **{peers.plain_ratio(races):.1f} times as fast "
            "as a tuned Embree renderer** that draws the same picture.\n"))
    return peers.embree_table(races) + f"Seeds: {', '.join(map(str, seeds))}.\n"


def main() -> None:
    known = ["embree", *ONE_SEED]
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("parts", nargs="*", default="embree", choices=[*known, "all"], help="default: embree")
    parser.add_argument("--seeds", nargs="+", type=int, default=[1, 2, 3], help="only embree uses more than the first")
    parser.add_argument("--write", action="store_true", help="put the results into the docs")
    options = parser.parse_args()
    WORK.mkdir(exist_ok=True)
    for part in ["machine", *(name for name in known if name in options.parts or "all" in options.parts)]:
        if part in ONE_SEED:
            text = ONE_SEED[part](options.seeds[0])
        else:
            text = machine() if part == "machine" else embree(options.seeds, options.write)
        print(f"## {part}\n\n{text}", flush=True)
        if options.write:
            replace_block(MANUAL, part, f"\n{text}\n")


if __name__ == "__main__":
    main()
