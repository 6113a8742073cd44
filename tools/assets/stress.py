#!/usr/bin/env python3
"""Writes a GLB scene that is large in one way. The same arguments give the same file."""

import argparse
import math
import random
from array import array
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

from gltf import Document, Material, light, pack_glb, rotation, unpack_glb
from shapes import sphere
from vectors import Vec3

GREY = Material("grey", (0.6, 0.6, 0.6), specular=0.0)


def surface(count: int) -> Document:
    """Hills 2 m across, with bumps a few triangles wide."""
    columns = math.isqrt(count // 2) + 1
    rows = -(-count // (2 * columns))
    step = 2 / columns

    def wave(i: int) -> float:
        return 0.3 * math.sin(7 * i * step) + 0.1 * math.sin(31 * i * step)

    waves = [wave(i) for i in range(columns + 1)]
    bumps = [random.uniform(0, step / 2) for _ in range(2 * len(waves))]
    row = array("f", chain.from_iterable((i * step, 0, 0) for i in range(len(waves))))
    xyz = array("f")
    for j in range(rows + 1):
        swell, shifted = wave(j), bumps[random.randrange(len(waves)) :]
        row[1::3] = array("f", [swell * a + b for a, b in zip(waves, shifted, strict=False)])
        row[2::3] = array("f", [j * step]) * len(waves)
        xyz += row

    numbers = array("I", range(len(xyz) // 3))
    strip = array("I", [0]) * (6 * columns)
    corners = array("I")
    for j in range(rows):
        for place, offset in enumerate((0, columns + 1, 1, 1, columns + 1, columns + 2)):
            first = j * len(waves) + offset
            strip[place::6] = numbers[first : first + columns]
        corners += strip
    document = Document()
    document.add_bulk(xyz, corners[: 3 * count], GREY)
    return document


def overlapping(count: int) -> Document:
    """Each corner is anywhere in a cube, so no plane parts the triangles."""
    xyz = array("f", (random.random() for _ in range(9 * count)))
    document = Document()
    document.add_bulk(xyz, array("I", range(3 * count)), GREY)
    return document


def add_quads(document: Document, quads: Iterable[list[Vec3]], material: Material) -> None:
    xyz = array("f", chain.from_iterable(chain.from_iterable(quads)))
    firsts = range(0, len(xyz) // 3, 4)
    corners = array("I", (first + corner for first in firsts for corner in (0, 1, 2, 0, 2, 3)))
    document.add_bulk(xyz, corners, material)


def emitters(count: int) -> Document:
    """Equal squares of 5 cm shine down on a floor 100 m across, with 400 walls."""

    def anywhere() -> float:
        return random.uniform(-50, 50)

    def wall(x: float, z: float) -> list[Vec3]:
        return [(x, 0, z), (x + 2, 0, z + 1), (x + 2, 2, z + 1), (x, 2, z)]

    def lamp(x: float, y: float, z: float) -> list[Vec3]:
        return [(x, y, z), (x + 0.05, y, z), (x + 0.05, y, z + 0.05), (x, y, z + 0.05)]

    floor: list[Vec3] = [(-50, 0, -50), (-50, 0, 50), (50, 0, 50), (50, 0, -50)]
    walls = [wall(anywhere(), anywhere()) for _ in range(400)]
    lamps = (lamp(anywhere(), random.uniform(2.1, 3), anywhere()) for _ in range(count))
    document = Document()
    add_quads(document, [floor, *walls], GREY)
    add_quads(document, lamps, light("lamp", (60, 50, 40)))
    return document


def ball() -> bytes:
    document = Document()
    document.place(sphere(64), GREY)
    return document.as_glb()


def instances(count: int, glb: bytes) -> bytes:
    """The file's first mesh in a square grid, turned at random."""
    root, buffer = unpack_glb(glb)
    parts = root["meshes"][0]["primitives"]
    boxes = [root["accessors"][part["attributes"]["POSITION"]] for part in parts]
    pitch = 1.2 * max(box["max"][axis] - box["min"][axis] for box in boxes for axis in (0, 2))
    columns = math.isqrt(count - 1) + 1
    root["nodes"] = [
        {
            "mesh": 0,
            "translation": [pitch * (i % columns), 0, pitch * (i // columns)],
            "rotation": rotation(random.uniform(0, math.tau), 0),
        }
        for i in range(count)
    ]
    for of_old_nodes in "cameras", "skins", "animations":
        root.pop(of_old_nodes, None)
    return pack_glb(root | {"scene": 0, "scenes": [{"nodes": list(range(count))}]}, buffer)


def main() -> None:
    kinds = {"surface": surface, "overlapping": overlapping, "emitters": emitters}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=[*kinds, "instances"])
    parser.add_argument("count", type=int, help="of triangles, emitters or instances")
    parser.add_argument("output", type=Path)
    parser.add_argument("--mesh", type=Path, help="a GLB for instances to repeat (default: a ball)")
    args = parser.parse_args()
    if args.count < 1:
        parser.error("the count must be at least 1")
    if args.mesh and args.kind in kinds:
        parser.error("--mesh is only for instances")

    random.seed(1)
    try:
        if args.kind in kinds:
            glb = kinds[args.kind](args.count).as_glb()
        else:
            glb = instances(args.count, args.mesh.read_bytes() if args.mesh else ball())
        args.output.write_bytes(glb)
    except OSError as error:
        parser.error(str(error))
    except (ValueError, LookupError) as error:
        parser.error(f"cannot find a mesh in {args.mesh}: {error}")


if __name__ == "__main__":
    main()
