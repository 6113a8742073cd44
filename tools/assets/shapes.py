"""Triangle meshes. Fronts run counter-clockwise, and texture coordinates are in metres."""

import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from vectors import Vec2, Vec3, add, cross, subtract, times, turned, unit


class Vertex(NamedTuple):
    position: Vec3
    normal: Vec3
    uv: Vec2 = (0.0, 0.0)


@dataclass(eq=False)
class Shape:
    vertices: list[Vertex] = field(default_factory=list)
    triangles: list[tuple[int, int, int]] = field(default_factory=list)


def join(*parts: Shape) -> Shape:
    whole = Shape()
    for part in parts:
        first = len(whole.vertices)
        whole.vertices += part.vertices
        whole.triangles += [(first + a, first + b, first + c) for a, b, c in part.triangles]
    return whole


def sheet(columns: int, rows: int, vertex: Callable[[float, float], Vertex]) -> Shape:
    """Samples `vertex` over the unit square. From the front, u runs right and v up."""
    shape = Shape(
        [vertex(i / columns, j / rows) for j in range(rows + 1) for i in range(columns + 1)]
    )
    for j, i in itertools.product(range(rows), range(columns)):
        low = j * (columns + 1) + i
        high = low + columns + 1
        for triangle in (low, low + 1, high + 1), (low, high + 1, high):
            a, b, c = (shape.vertices[corner].position for corner in triangle)
            if math.hypot(*cross(subtract(b, a), subtract(c, a))) > 1e-12:  # not at a pole
                shape.triangles.append(triangle)
    return shape


def quad(a: Vec3, b: Vec3, c: Vec3, d: Vec3) -> Shape:
    """A flat face, textured by projection along its main axis."""
    normal = unit(cross(subtract(c, a), subtract(d, b)))
    axis = max(range(3), key=lambda i: abs(normal[i]))
    u, v = ((2, 1), (0, 2), (0, 1))[axis]
    return Shape([Vertex(p, normal, (p[u], -p[v])) for p in (a, b, c, d)], [(0, 1, 2), (0, 2, 3)])


def box(low: Vec3, high: Vec3) -> Shape:
    corners = [(x, y, z) for x, y, z in itertools.product(*zip(low, high, strict=True))]
    faces = (0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)
    return join(*(quad(*(corners[i] for i in face)) for face in faces))


def sphere(sides: int) -> Shape:
    """Of radius 1."""

    def vertex(u: float, v: float) -> Vertex:
        point = turned((math.sin(math.pi * v), -math.cos(math.pi * v), 0.0), math.tau * u)
        return Vertex(point, point)

    return sheet(sides, sides // 2, vertex)


def lathe(profile: Sequence[Vec2], sides: int) -> Shape:
    """Turns (radius, height) points, given from the bottom up, about +Y. Each is a crisp edge."""

    def band(low: Vec2, high: Vec2) -> Shape:
        normal = unit((high[1] - low[1], low[0] - high[0], 0.0))

        def vertex(u: float, v: float) -> Vertex:
            point = (*(high if v else low), 0.0)
            return Vertex(turned(point, math.tau * u), turned(normal, math.tau * u))

        return sheet(sides, 1, vertex)

    return join(*itertools.starmap(band, itertools.pairwise(profile)))


def tube(curve: Callable[[float], Vec3], radius: float, steps: int, sides: int) -> Shape:
    """Follows curve(t) for t from 0 to 1. The curve must never run along the Z axis."""

    def vertex(u: float, v: float) -> Vertex:
        along = unit(subtract(curve(v + 1e-4), curve(v - 1e-4)))
        side = unit(cross(along, (0.0, 0.0, 1.0)))
        normal = add(
            times(side, math.cos(math.tau * u)), cross(along, side), math.sin(math.tau * u)
        )
        return Vertex(add(curve(v), normal, radius), normal)

    return sheet(sides, steps, vertex)


def half_circle(radius: float, t: float, z: float) -> Vec3:
    """From -X over the top to +X, as t goes from 0 to 1."""
    return (-radius * math.cos(math.pi * t), radius * math.sin(math.pi * t), z)


def arch(radius: float, width: float, height: float, depth: float, steps: int) -> Shape:
    """A wall in the XY plane, standing on y = 0, with a half-round opening about the origin."""
    front, back = depth / 2, -depth / 2

    def underside(u: float, v: float) -> Vertex:
        return Vertex(half_circle(radius, u, back + depth * v), half_circle(-1.0, u, 0.0))

    parts = [
        sheet(steps, 1, underside),
        box((-width / 2, 0.0, back), (-radius, height, front)),
        box((radius, 0.0, back), (width / 2, height, front)),
    ]
    for step in range(steps):
        for z, ends in (front, (step, step + 1)), (back, (step + 1, step)):
            left, right = (half_circle(radius, end / steps, z) for end in ends)
            parts.append(quad(left, right, (right[0], height, z), (left[0], height, z)))
    return join(*parts)
