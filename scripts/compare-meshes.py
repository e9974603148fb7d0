#!/usr/bin/env python3
"""Compares `underhush mesh` with scikit-image's marching cubes on smooth fields.

Usage: scripts/compare-meshes.py [PATH_TO_UNDERHUSH]
Needs numpy, scipy and scikit-image. Fails if a mesh is open, or off by over 2% in area or volume.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from scipy.ndimage import gaussian_filter
from skimage.measure import marching_cubes

CELL = 0.5
TOLERANCE = 0.02


def fields():
    x, y, z = np.mgrid[:96, :64, :80] - np.reshape([47.3, 31.6, 39.8], (3, 1, 1, 1))
    radius = np.sqrt(x**2 + y**2 + z**2)
    yield "ball, radius 25 cells", 0.5 + (radius - 25) / 4
    yield "ball, radius 3 cells", 0.5 + (radius - 3) / 4
    yield "ring", 0.5 + (np.hypot(np.hypot(x, z) - 26, y) - 8) / 4
    x, y, z = x / 4, y / 4, z / 4
    yield "gyroid", 0.5 + (np.sin(x) * np.cos(y) + np.sin(y) * np.cos(z) + np.sin(z) * np.cos(x)) / 3
    for sigma in (4, 2, 1):
        noise = gaussian_filter(np.random.default_rng(sigma).normal(size=x.shape), sigma)
        yield f"noise, blurred over {sigma}", 0.55 + 0.15 * noise / noise.std()


def ours(program, field):
    with tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder, "field.npy"), Path(folder, "mesh.ply")
        np.save(source, field)
        subprocess.run([program, "mesh", source, target], check=True, stdout=subprocess.DEVNULL)
        header, body = target.read_bytes().split(b"end_header\n", 1)
    count = int(re.search(rb"element vertex (\d+)", header)[1])
    vertices = np.frombuffer(body, "6<f4", count)
    faces = np.frombuffer(body, [("sides", "u1"), ("corners", "<i4", 3)], offset=vertices.nbytes)
    return vertices[:, :3], faces["corners"]


def theirs(field):
    walled = np.pad(field, 1, constant_values=1)
    return marching_cubes(walled, 0.5, spacing=(CELL,) * 3)[:2]


def area_and_volume(vertices, faces):
    a, b, c = vertices.astype(float)[faces.T]
    area = np.linalg.norm(np.cross(b - a, c - a), axis=1).sum() / 2
    return np.array([area, abs((a * np.cross(b, c)).sum()) / 6])


def is_closed(faces):
    """Whether each edge is run once in each direction."""
    start, end = faces.astype(np.int64).ravel(), np.roll(faces, 1, axis=1).astype(np.int64).ravel()
    forward, backward = np.sort(start << 32 | end), np.sort(end << 32 | start)
    return np.array_equal(forward, backward) and np.diff(forward).all()


def main(program="target/debug/underhush"):
    print("| Field | Triangles | Area, m² | Against scikit-image | Air, m³ | Against scikit-image |")
    print("|---|--:|--:|--:|--:|--:|")
    failed = []
    for name, field in fields():
        field = field.clip(0, 1).astype(np.float32)
        vertices, faces = ours(program, field)
        area, volume = measured = area_and_volume(vertices, faces)
        errors = measured / area_and_volume(*theirs(field)) - 1
        print(f"| {name} | {len(faces):,} | {area:,.1f} | {errors[0]:+.3%} | {volume:,.1f} | {errors[1]:+.3%} |")
        if abs(errors).max() > TOLERANCE or not is_closed(faces):
            failed.append(name)
    if failed:
        sys.exit(f"open, or off by more than {TOLERANCE:.0%}: {'; '.join(failed)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
