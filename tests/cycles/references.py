"""Writes room.txt, caustic.txt and smoke.txt: the means of 4x3 blocks of each scene, as Cycles draws it.

    blender -b -P tests/cycles/references.py [-- SCENE...]
"""

import sys
from pathlib import Path

import bpy
import numpy as np

# Blender does not look for modules beside a script, and a cache would litter the source tree.
sys.path.insert(0, str(Path(__file__).resolve().parent))
sys.dont_write_bytecode = True
import scenes

WIDTH, HEIGHT, BLOCK = 64, 48, 16
# The spread of independent runs gives the noise.
RUNS, SAMPLES = 16, 256
SCENES = {"room": scenes.room, "caustic": scenes.caustic, "smoke": scenes.smoke}


def block_means(picture: np.ndarray) -> np.ndarray:
    return picture.reshape(HEIGHT // BLOCK, BLOCK, WIDTH // BLOCK, BLOCK, 3).mean(axis=(1, 3)).reshape(-1, 3)


def write_reference(name: str) -> None:
    SCENES[name]()
    runs = np.array([block_means(scenes.render((WIDTH, HEIGHT), SAMPLES, seed, threads=1)) for seed in range(RUNS)])
    means = runs.mean(axis=0)
    noise = (runs.std(axis=0, ddof=1) / means).max() / RUNS**0.5
    lines = [
        f"# {name}.sdf at {WIDTH}x{HEIGHT}, by Cycles in Blender {bpy.app.version_string}.",
        f"# Mean linear r g b of each block of {BLOCK}x{BLOCK} pixels, top row first, left to right.",
        f"# {RUNS} runs of {SAMPLES} samples a pixel. The largest standard error is {noise:.2%}.",
        f"# To redraw: blender -b -P tests/cycles/references.py -- {name}",
        *(f"{r:.6f} {g:.6f} {b:.6f}" for r, g, b in means),
    ]
    (scenes.HERE / f"{name}.txt").write_text("\n".join(lines) + "\n")


def main() -> None:
    names = sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else []
    if not set(names) <= set(SCENES):
        sys.exit(f"The scenes are {', '.join(SCENES)}.")
    for name in names or SCENES:
        write_reference(name)


if __name__ == "__main__":
    main()
