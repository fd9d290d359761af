#!/usr/bin/env python3
"""record.py SDFC prints `scene time x y z field` for seeded points of each scene in scenes/."""
import math
import pathlib
import random
import subprocess
import sys

TIMES = (0, 2.7)
SCATTERED, NEAR_SURFACE = 6, 14


def scattered_point(rng):
    reach = rng.choice((1, 2, 5))
    return [reach * rng.uniform(-1, 1), reach * rng.uniform(-0.3, 1.2), reach * rng.uniform(-1, 1)]


def point_near_surface(field, rng):
    """Walks down the gradient, and passes over level ground, where most walks end."""
    while True:
        point = scattered_point(rng)
        for _ in range(12):
            value = field(point)
            gradient = [(field([x + 1e-5 * (i == axis) for i, x in enumerate(point)]) - value) / 1e-5
                        for axis in range(3)]
            slope = max(math.hypot(*gradient), 0.1)
            point = [x - value * g / slope**2 for x, g in zip(point, gradient)]
        if abs(field(point)) < 1e-3 and math.hypot(gradient[0], gradient[2]) > 1e-3:
            return [x + rng.uniform(-0.02, 0.02) for x in point]


def record(sdfc, scene, time):
    with subprocess.Popen([sdfc, "eval", scene, "--time", str(time)], stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE, text=True, bufsize=1) as evaluator:

        def field(point):
            print(*point, file=evaluator.stdin)
            return float(evaluator.stdout.readline())

        rng = random.Random(f"{scene.stem} {time}")
        points = [scattered_point(rng) for _ in range(SCATTERED)]
        points += [point_near_surface(field, rng) for _ in range(NEAR_SURFACE)]
        for point in points:
            rounded = [round(x, 5) for x in point]
            print(scene.stem, time, *rounded, f"{field(rounded):.11g}")


for path in sorted((pathlib.Path(__file__).parent / "scenes").glob("*.sdf")):
    for moment in TIMES:
        record(sys.argv[1], path, moment)
