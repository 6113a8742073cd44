"""Shapes with no sharp edge, which catch the light as real things do."""

import itertools
import math
from collections.abc import Callable, Sequence

from shapes import Shape, Vertex, join, sheet
from vectors import Vec2, Vec3, add, cross, mix, subtract, times, turned, unit


def smoothed(points: Sequence[Vec3], rounds: int) -> list[Vec3]:
    """Cuts a line's corners and keeps its ends (Chaikin 1974). Close points bend it tightly."""
    line = list(points)
    for _ in range(rounds):
        cuts = [mix(a, b, share) for a, b in itertools.pairwise(line) for share in (0.25, 0.75)]
        line = [line[0], *cuts[1:-1], line[-1]]
    return line


def tangents(line: Sequence[Vec3]) -> list[Vec3]:
    ends = [line[0], *line, line[-1]]
    return [unit(subtract(after, before)) for before, after in zip(ends, ends[2:], strict=False)]


def turned_shape(profile: Sequence[Vec2], unit_length: float, sides: int = 48) -> Shape:
    """Turns a smoothed line of (radius, height) about +Y. The solid lies to the line's left."""
    line = smoothed([times((r, y, 0.0), unit_length) for r, y in profile], 2)
    normals = [(y, -x, 0.0) for x, y, _ in tangents(line)]

    def vertex(u: float, v: float) -> Vertex:
        i, angle = round(v * (len(line) - 1)), math.tau * (u % 1.0)
        return Vertex(turned(line[i], angle), turned(normals[i], angle))

    return sheet(sides, len(line) - 1, vertex)


def pipe(path: Sequence[Vec3], radius: Callable[[float], float], rounds: int = 3) -> Shape:
    """Follows a smoothed line that never runs along Z. `radius` takes the share of the way."""
    line = smoothed(path, rounds)
    directions = tangents(line)

    def vertex(u: float, v: float) -> Vertex:
        i, angle = round(v * (len(line) - 1)), math.tau * u
        side = unit(cross(directions[i], (0.0, 0.0, 1.0)))
        normal = add(times(side, math.cos(angle)), cross(directions[i], side), math.sin(angle))
        return Vertex(add(line[i], normal, radius(v)), normal)

    return sheet(16, len(line) - 1, vertex)


def cushion(low: Vec3, high: Vec3, radius: float) -> Shape:
    """A box with round edges."""

    def face(axis: int, is_high: bool) -> Shape:
        def place(i: int, share: float) -> float:
            insets = 0.0, 0.6 * radius, radius
            stops = [low[i] + d for d in insets] + [high[i] - d for d in reversed(insets)]
            return stops[round(5 * share)]

        def vertex(u: float, v: float) -> Vertex:
            p = list(high if is_high else low)
            across, along = (axis + 1) % 3, (axis + 2) % 3
            p[across], p[along] = place(across, u if is_high else 1 - u), place(along, v)
            x, y, z = (min(max(p[i], low[i] + radius), high[i] - radius) for i in range(3))
            normal = unit(subtract((p[0], p[1], p[2]), (x, y, z)))
            return Vertex(add((x, y, z), normal, radius), normal)

        return sheet(5, 5, vertex)

    return join(*itertools.starmap(face, itertools.product(range(3), (False, True))))
