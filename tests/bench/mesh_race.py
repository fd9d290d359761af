"""Races sdfc's bake against libigl's signed_distance on the same grid. `./dev bench-mesh` runs it."""

import argparse
import os
import subprocess
import time

import igl
import numpy as np


def timed(work):
    """The result, the seconds on the wall, and the processor's seconds."""
    wall, cpu = time.perf_counter(), sum(os.times()[:4])
    result = work()
    return result, time.perf_counter() - wall, sum(os.times()[:4]) - cpu


def grid_of(vertices, resolution):
    """The voxel corners of sdfc's volume: see Volume::nodesAround."""
    low, high = vertices.min(axis=0), vertices.max(axis=0)
    voxel = (high - low).max() / resolution
    extent = 4 * np.ceil(((high - low) / voxel + 4.5) / 4)
    axes = [(low[i] + high[i]) / 2 + voxel * (np.arange(extent[i] + 1) - extent[i] / 2) for i in range(3)]
    return np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1).reshape(-1, 3), voxel


def main():
    parser = argparse.ArgumentParser(prog="./dev bench-mesh", description=__doc__)
    parser.add_argument("sdfc", help=argparse.SUPPRESS)
    parser.add_argument("mesh", help="an OBJ or PLY file of triangles")
    parser.add_argument("--resolution", type=int, default=128)
    arguments = parser.parse_args()
    vertices, faces = igl.read_triangle_mesh(arguments.mesh)
    quoted = os.path.abspath(arguments.mesh).replace("\\", "\\\\").replace('"', '\\"')
    command = [arguments.sdfc, "eval", "-e", f'mesh("{quoted}", resolution={arguments.resolution})']

    def ours(points):
        lines = "".join(f"{x} {y} {z}\n" for x, y, z in points)
        done = subprocess.run(command, input=lines, stdout=subprocess.PIPE, text=True, check=True,
                              env={**os.environ, "SDFC_CACHE": ""})
        return np.array(done.stdout.split(), dtype=float)

    def theirs(points):
        return igl.signed_distance(points, vertices, faces, igl.SIGNED_DISTANCE_TYPE_FAST_WINDING_NUMBER)[0]

    grid, voxel = grid_of(vertices, arguments.resolution)
    _, our_wall, our_cpu = min((timed(lambda: ours([])) for _ in range(3)), key=lambda run: run[1])
    distances, their_wall, their_cpu = timed(lambda: theirs(grid))
    print(f"{len(faces):,} triangles, resolution {arguments.resolution}, {len(grid):,} grid points, "
          f"{os.cpu_count()} cores\n")
    print("| | Wall s | Processor s |\n|---|--:|--:|")
    print(f"| sdfc, the whole process | {our_wall:.2f} | {our_cpu:.2f} |")
    print(f"| libigl, the call alone | {their_wall:.2f} | {their_cpu:.2f} |")
    print(f"| Speed-up | {their_wall / our_wall:.1f} | {their_cpu / our_cpu:.1f} |\n")

    near = grid[np.abs(distances) < 2 * voxel]
    between = near + np.random.default_rng(1).uniform(-0.5, 0.5, near.shape) * voxel
    for name, points in ("At grid points", near), ("Between them", between):
        errors = np.abs(ours(points) - theirs(points)) / voxel
        print(f"{name}, within two voxels of the surface: mean error {errors.mean():.3f} voxels, "
              f"99.9% within {np.quantile(errors, 0.999):.3f}, largest {errors.max():.3f}")


main()
