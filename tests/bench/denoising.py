"""How much of the error in the path race's scenes the denoisers take away."""

from pathlib import Path
from statistics import geometric_mean

import path_scenes
from measure import MINIRT, PROGRAMS, WORK, run, run_json, table
from path_race import DEPTH, HEIGHT, WIDTH, error_and_bias, read_pfm, references_of

SAMPLES = 16


def measure(scenes: list[str], seed: int, samples: int, folder: Path, peer: list[object]) -> str:
    has_network = "Denoiser: Open Image Denoise" in run(MINIRT, "--version")
    gains, times = [], []
    for scene in scenes:
        stem, picture = WORK / f"{scene}-{seed}", WORK / "denoised.pfm"
        path_scenes.write(scene, seed, stem)
        references = references_of(stem, folder, peer)
        errors = []
        for denoise in ["off", *["on"] * has_network]:
            run(MINIRT, f"{stem}.rt", "--mode", "path", "--size", f"{WIDTH}x{HEIGHT}", "--samples", samples,
                "--depth", DEPTH, "--denoise", denoise, "-o", picture)
            errors.append(error_and_bias(read_pfm(picture), *references)[0])
        times.append(run_json(PROGRAMS / "bench_denoising", f"{stem}.rt", WIDTH, HEIGHT, samples, DEPTH, picture))
        errors.insert(1, error_and_bias(read_pfm(picture), *references)[0])
        gains.append([errors[0] / error for error in errors[1:]])
    means = ["Geometric mean", *(f"**{geometric_mean(column):.2f}**" for column in zip(*gains))]
    heading = [f"Times less error, at {samples} samples", "Fast filter", *["Open Image Denoise"] * has_network]
    filter_ms, frame_ms = (max(each[key] for each in times) for key in ("filter_ms", "frame_ms"))
    return (table(heading, [*([scene, *row] for scene, row in zip(scenes, gains)), means]) +
            f"\nThe fast filter takes up to {filter_ms:.1f} ms, or {frame_ms:.1f} ms with temporal blending and tone "
            f"mapping. Seed: {seed}.\n")
