"""Races sdfview's path tracer against Cycles: the noise that each has left after the same time on all cores.

    blender -b -P tests/cycles/race.py -- PATH_TO_SDFVIEW [--seconds 10]

Noise is the RMSE of values clamped to [0, 1], found from two independent pictures by the same renderer, so it
says nothing of bias. The mean of each picture is printed to show that both draw the same thing.
"""

import argparse
import contextlib
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import bpy
import numpy as np

# Blender does not look for modules beside a script, and a cache would litter the source tree.
sys.path.insert(0, str(Path(__file__).resolve().parent))
sys.dont_write_bytecode = True
import scenes

WIDTH, HEIGHT = 320, 180

# A picture, and the seconds that it took.
Timed = tuple[np.ndarray, float]


@contextlib.contextmanager
def quiet() -> Iterator[None]:
    """Hides the progress that Blender prints from C, which would bury the table."""
    sys.stdout.flush()
    saved = os.dup(1)
    with open(os.devnull, "w") as null:
        os.dup2(null.fileno(), 1)
    try:
        yield
    finally:
        sys.stdout.flush()
        os.dup2(saved, 1)
        os.close(saved)


def calibrate(draw: Callable[[int], Timed], seconds: float) -> tuple[int, float]:
    """The samples that fit in `seconds`, and the seconds that a run costs whatever its samples."""
    one = min(draw(1)[1] for _ in range(2))
    count = 4
    while (extra := draw(count)[1] - one) < seconds / 10:
        count *= 3
    each = extra / (count - 1)
    return max(1, round(seconds / each)), one - each


def figures(a: np.ndarray, b: np.ndarray, count: int, took: float, seconds: float) -> str:
    """Samples, RMSE and mean, from two independent pictures of `count` samples that took `took` seconds each."""
    error = np.sqrt(np.mean((a.clip(0, 1) - b.clip(0, 1)) ** 2) / 2)
    # Calibration never hits the time exactly, and error falls with the root of time.
    return f"{count * seconds / took:.0f} | {error * (took / seconds) ** 0.5:.5f} | {(a + b).mean() / 2:.4f}"


def race_cycles(name: str, sdfc: Path, seconds: float) -> str:
    def draw(count: int, seed: int = 0) -> Timed:
        start = time.perf_counter()
        return scenes.render((WIDTH, HEIGHT), count, seed), time.perf_counter() - start

    start = time.perf_counter()
    # sdfview's start-up includes its launch, so Blender's must too.
    subprocess.run([bpy.app.binary_path, "-b", "--factory-startup"], check=True)
    if name == "lattice":
        scenes.lattice(sdfc)
    else:
        scenes.room()
    # Later runs reuse this one's BVH.
    draw(1)
    start_up = time.perf_counter() - start

    count, overhead = calibrate(draw, seconds)
    (a, a_took), (b, b_took) = draw(count, 1), draw(count, 2)
    took = (a_took + b_took) / 2 - overhead
    return f"| {name} | Cycles | {scenes.triangles():,} | {start_up:.1f} s | {figures(a, b, count, took, seconds)} |"


def race_sdfview(name: str, sdfview: Path, seconds: float) -> str:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "picture.exr"
        # With an empty cache, the first run compiles the shader and the others need not.
        environment = {**os.environ, "MESA_SHADER_CACHE_DIR": folder}

        def draw(count: int) -> Timed:
            options = ["--paths", str(count), "--size", f"{WIDTH}x{HEIGHT}", "-o", file]
            start = time.perf_counter()
            subprocess.run([sdfview, scenes.HERE / f"{name}.sdf", *options], check=True, env=environment)
            took = time.perf_counter() - start
            return scenes.read_exr(file), took

        start_up = draw(1)[1]
        count, overhead = calibrate(draw, seconds)
        (first, first_took), (both, both_took) = draw(count), draw(2 * count)
    # The longer run begins with the shorter one's paths, so taking those out leaves an independent picture.
    second = 2 * both - first
    took = (first_took + both_took - 2 * overhead) / 3
    return f"| {name} | sdfview | 0 | {start_up:.1f} s | {figures(first, second, count, took, seconds)} |"


def main() -> None:
    parser = argparse.ArgumentParser(prog="blender -b -P race.py --")
    parser.add_argument("sdfview", type=Path)
    parser.add_argument("--seconds", type=float, default=10, help="the time for one picture (10)")
    parser.add_argument("--sdfc", type=Path, help="meshes the lattice for Cycles (the one beside sdfview)")
    parser.add_argument("--only", choices=["cycles", "sdfview"], help="runs one renderer alone")
    args = parser.parse_args(sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else [])
    if args.seconds <= 0:
        parser.error("--seconds must be positive")
    sdfc = args.sdfc or args.sdfview.with_name("sdfc")

    rows = []
    with quiet():
        for name in ("room", "lattice"):
            if args.only != "cycles":
                rows.append(race_sdfview(name, args.sdfview, args.seconds))
            if args.only != "sdfview":
                rows.append(race_cycles(name, sdfc, args.seconds))
    print(f"\n{WIDTH}x{HEIGHT}, {args.seconds:g} s on {os.cpu_count()} cores, Blender {bpy.app.version_string}\n")
    print("| Scene | Renderer | Triangles | Start-up | Samples a pixel | RMSE | Mean |")
    print("|---|---|--:|--:|--:|--:|--:|")
    print(*rows, sep="\n", end="\n\n")


if __name__ == "__main__":
    main()
