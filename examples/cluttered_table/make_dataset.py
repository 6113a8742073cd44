#!/usr/bin/env python3
"""Renders tables of random clutter, and writes them with their labels as COCO and BOP."""

import argparse
import time
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain, pairwise

import numpy as np
from numpy.random import Generator

import raypool as rp

SIZE = (640, 480)
VIEWS = 10  # of each table
# Each object is turned on a lathe: its number of sides, and its outline as (radius, height) in cm.
OUTLINES = {
    "bottle": (40, [(0, 0), (3.2, 0), (3.4, 1), (3.4, 11), (1.3, 16), (1.3, 20), (0, 20)]),
    "bowl": (40, [(0, 0), (3.5, 0), (6.5, 2.5), (8, 6), (7.5, 6), (6, 2.9), (3, 0.6), (0, 0.6)]),
    "box": (4, [(0, 0), (6, 0), (6, 5), (0, 5)]),
    "can": (40, [(0, 0), (3, 0), (3.3, 0.5), (3.3, 11), (2.8, 11.8), (2.6, 11.3), (0, 11.3)]),
    "cone": (40, [(0, 0), (5, 0), (5, 0.6), (3.8, 0.6), (0.6, 12), (0, 12)]),
    "cup": (40, [(0, 0), (2.8, 0), (4, 9), (3.7, 9), (2.5, 0.6), (0, 0.6)]),
    "nut": (6, [(2, 0), (4, 0), (4, 3), (2, 3), (2, 0)]),
}


def lathe(sides: int, outline: object) -> rp.Mesh:
    """Each step of the outline is a band of its own, so the edges between them stay sharp."""
    points = np.array(outline) / 100
    radius, height = np.repeat(points, 2, axis=0)[1:-1].T[..., None]
    across, up = np.repeat(np.diff(points, axis=0), 2, axis=0).T[..., None]
    angle = 2 * np.pi * (np.arange(sides) + 0.5) / sides
    x, y, z = np.sin(angle), np.ones(sides), np.cos(angle)
    vertices = np.dstack([radius * x, height * y, radius * z]).reshape(-1, 3)
    normals = np.dstack([up * x, -across * y, up * z]).reshape(-1, 3)
    a = np.arange(len(vertices)).reshape(-1, sides)[::2]
    b = np.roll(a, -1, axis=1)
    faces = np.dstack([a, b, b + sides, a, b + sides, a + sides]).reshape(-1, 3)
    return rp.Mesh(vertices, faces, normals=normals if sides > 8 else None)


SHAPES = {name: lathe(*shape) for name, shape in OUTLINES.items()}
TABLE = lathe(64, [(0, -4), (300, -4), (300, 0), (0, 0)])


def material(random: Generator) -> rp.Material:
    return rp.Material(
        base_color=0.05 + 0.85 * random.random(3) ** 2,
        metallic=float(random.random() < 0.25),
        roughness=random.uniform(0.15, 0.8),
    )


def cluttered_table(random: Generator, objects: int) -> rp.Scene:
    scene = rp.Scene()
    scene.add(TABLE, material=rp.Material(base_color=random.uniform(0.2, 0.4, 3)), name="table")
    for number in range(objects):
        category = str(random.choice(list(SHAPES)))
        name, look = f"{category} {number}", material(random)
        item = scene.add(SHAPES[category], material=look, name=name, category=category)
        can_lie = category in ("bottle", "can", "box")
        turn = (90 * (can_lie and random.random() < 0.4), random.uniform(0, 360), 0)
        for spread in np.arange(0.065, 0.2, 0.003):  # it is dropped until it finds a free place
            x, z = random.uniform(-spread, spread, 2) * objects**0.5
            item.transform = rp.transform((x, 1, z), turn)
            landing = scene.rest(item)
            if landing and landing.support and landing.support.name == "table":
                break
    for _ in range(2):
        place = random.uniform((-2, 1.5, -2), (2, 2.5, 2))
        color, size = random.uniform(0.7, 1, 3), random.uniform(0.3, 1)
        scene.add(rp.Light("area", position=place, color=color, size=size, intensity=10 / size**2))
    return scene


def camera(random: Generator, objects: int) -> rp.Camera:
    """A calibrated camera that looks down at the clutter from some side."""
    azimuth, elevation = np.radians(random.uniform((0, 20), (360, 65)))
    way = np.array([np.sin(azimuth), np.tan(elevation), np.cos(azimuth)]) * np.cos(elevation)
    eye = way * random.uniform(0.18, 0.26) * max(objects, 9) ** 0.5
    pose = rp.Camera.look_at(eye, random.normal(0, 0.03, 3)).world_to_camera
    f, cx, cy = random.normal((600, 319.5, 239.5), (20, 5, 5))
    return rp.Camera.from_opencv([[f, 0, cx], [0, f, cy], [0, 0, 1]], pose, SIZE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    for name, usual in {"pictures": 100, "objects": 20, "spp": 32, "device": "auto"}.items():
        parser.add_argument(f"--{name}", type=type(usual), default=usual)
    given = parser.parse_args()

    def lay(numbers: range) -> tuple[int, rp.Scene, list[rp.Camera], float]:
        random = np.random.default_rng(numbers[0])
        scene = cluttered_table(random, given.objects)
        cameras = [camera(random, given.objects) for _ in numbers]
        return numbers[0], scene, cameras, random.uniform(0, 360)

    renderer, began, made = rp.Renderer(given.device), time.perf_counter(), 0
    data = rp.DatasetWriter(given.folder, ["coco", "bop"], categories=list(SHAPES))
    with data, ThreadPoolExecutor(1) as helper:
        runs = (range(given.pictures)[i : i + VIEWS] for i in range(0, given.pictures, VIEWS))
        tables = (helper.submit(lay, run) for run in runs if not all(i in data for i in run))
        for table, _ in pairwise(chain(tables, [Future()])):  # the next is laid while one renders
            first, scene, cameras, turn = table.result()
            frames = renderer.render(
                scene, cameras, spp=given.spp, seed=first, denoise=True, aov=["depth", "id"],
                env="studio", env_strength=0.4, env_rotation=turn, exposure=0, tonemap="neutral",
            )  # fmt: skip
            data.add(first, frames)
            made += len(cameras)
    print(f"{made} pictures, {made / (time.perf_counter() - began):.1f} a second")


if __name__ == "__main__":
    main()
