"""A flooded court at dusk, between lamplit arcades. The water closes its gate into a circle.

The lights are few, large and dim, so that the picture converges in few samples.
"""

import itertools
import math
import random

from gltf import Document, Material, light
from shapes import Shape, Vertex, arch, box, half_circle, join, lathe, quad, sheet, sphere, tube
from textures import Tiles, png, ramp, srgb
from vectors import Vec3, add, mix, smoothstep, turned, unit

# Metres. The water lies at y = 0, and the camera looks towards -Z.
COURT = 4.1  # from the middle to each row of columns
AISLE = 6.3  # from the middle to each outer wall
MID_AISLE = (COURT + AISLE) / 2
FAR, BAY, BAYS = -7.0, 2.2, 6
NEAR = FAR + BAYS * BAY
FLOOR, DADO, LAMP_HEIGHT, SPRING, ROOF = 0.14, 1.0, 2.3, 2.35, 3.9
GATE_RADIUS = 3.1
KNOT_AT = (0.0, 0.0, -0.6)
SKY_Z, SKY_HALF_WIDTH, SKY_HEIGHT = -13.0, 8.0, 8.5

PLASTER = Material("plaster", (0.66, 0.52, 0.42), specular=0.0)
MARBLE = Material("marble", (0.8, 0.76, 0.7), 0.45)
BASALT = Material("basalt", (0.03, 0.03, 0.035), 0.4)
BRASS = Material("brass", (0.95, 0.72, 0.36), 0.24, metallic=1.0)
# A tinted metal, since real water would reflect too little at the foot of the picture.
WATER = Material("water", (0.26, 0.37, 0.44), 0.04, metallic=1.0)
LAMP = light("lamp", (4.5, 3.2, 1.7))

DUSK = (
    (0.0, (1.0, 0.42, 0.13)),
    (0.08, (0.8, 0.3, 0.17)),
    (0.18, (0.36, 0.2, 0.27)),
    (0.32, (0.1, 0.14, 0.3)),
    (0.55, (0.025, 0.075, 0.2)),
    (1.0, (0.008, 0.025, 0.09)),
)
# For each ridge, far to near: its mean height in the sky, its phase, and its colour.
RIDGES = (0.062, 1.0, (0.3, 0.15, 0.2)), (0.026, 4.2, (0.09, 0.07, 0.14))


def tiled(name: str, tiles: Tiles, roughness: float) -> Material:
    return Material(
        name, roughness=roughness, colour_map=tiles.colour_map(), normal_map=tiles.normal_map()
    )


def sky_texel(u: float, v: float) -> Vec3:
    height = 1.0 - v
    colour = ramp(DUSK, height)
    for level, phase, haze in RIDGES:
        crest = level + sum(
            0.02 / 2.1**k * math.sin(17 * 2.1**k * u + phase * (k + 1)) for k in range(4)
        )
        colour = mix(colour, haze, smoothstep(0.002, -0.002, height - crest))
    return srgb(colour)


def add_sky(scene: Document) -> None:
    def backdrop(u: float, v: float) -> Vertex:
        point = (SKY_HALF_WIDTH * (2 * u - 1), SKY_HEIGHT * v, SKY_Z)
        return Vertex(point, (0.0, 0.0, 1.0), (u, 1.0 - v))

    scene.place(sheet(1, 1, backdrop), light("dusk", (1.3, 1.3, 1.3), png(512, 512, sky_texel)))
    x, y = COURT, 6.0
    overhead = quad((-x, y, FAR + 1), (x, y, FAR + 1), (x, y, NEAR), (-x, y, NEAR))
    scene.place(overhead, light("zenith", (0.2, 0.4, 0.85)))


def crescent() -> Shape:
    """Of radius 1, facing +Z, and lit from the lower left."""

    def vertex(u: float, v: float) -> Vertex:
        x, y = -math.sin(math.pi * v) * (1.0 - 0.45 * u), -math.cos(math.pi * v)
        return Vertex((0.8 * x - 0.6 * y, 0.6 * x + 0.8 * y, 0.0), (0.0, 0.0, 1.0))

    return sheet(1, 24, vertex)


def add_moon_and_stars(scene: Document) -> None:
    z = SKY_Z + 0.05
    scene.place(crescent(), light("moon", (2.0, 1.9, 1.6)), (3.0, 6.65, z), scale=0.36)
    chance = random.Random(3)
    stars = []
    for _ in range(70):
        x, y = chance.uniform(-7.0, 7.0), chance.uniform(5.9, 7.8)
        r = 0.007 + 0.015 * chance.random() ** 3
        if math.hypot(x - 3.0, y - 6.65) > 0.5:
            stars.append(quad((x - r, y, z), (x, y - r, z), (x + r, y, z), (x, y + r, z)))
    scene.place(join(*stars), light("stars", (1.3, 1.5, 1.8)))


def water() -> Shape:
    """Flat, with normals that ripple out from the middle and die away."""
    rings, reach = 120, 4.5

    def vertex(u: float, v: float) -> Vertex:
        radius = reach * (1.0 - v) if v > 0 else 20.0
        slope = 0.016 * smoothstep(reach, 0.0, radius) * math.sin(13 * radius)
        angle = math.tau * u
        return Vertex(turned((radius, 0.0, 0.0), angle), turned(unit((slope, 1.0, 0.0)), angle))

    return sheet(48, rings, vertex)


def column() -> Shape:
    base = (0.22, FLOOR), (0.22, 0.26), (0.17, 0.3), (0.17, 0.35), (0.125, 0.4)
    capital = (0.105, 1.98), (0.14, 2.0), (0.11, 2.04), (0.14, 2.16), (0.22, 2.26)
    abacus = box((-0.24, 2.26, -0.24), (0.24, SPRING, 0.24))
    return join(lathe(base + capital, 24), abacus)


def glow_texel(u: float, v: float) -> Vec3:
    distance = math.hypot(BAY * (u - 0.5), ROOF - v * (ROOF - DADO) - LAMP_HEIGHT)
    return srgb(mix((0.3, 0.085, 0.02), (1.0, 0.52, 0.18), (1 + distance**2) ** -1.5))


def add_lamplight(scene: Document) -> None:
    """The lamps are for show. The walls behind them give the light, with far less noise."""

    def vertex(u: float, v: float) -> Vertex:
        return Vertex((BAY * (u - 0.5), DADO + v * (ROOF - DADO), 0.0), (0.0, 0.0, 1.0), (u, 1 - v))

    panel, glow = sheet(1, 1, vertex), light("lit wall", (1.7, 1.7, 1.7), png(64, 64, glow_texel))
    globe = sphere(20)
    rod = lathe(((0.06, 0.18), (0.05, 0.25), (0.008, 0.28), (0.008, ROOF - LAMP_HEIGHT)), 8)
    for side, bay in itertools.product((-1, 1), range(BAYS)):
        z = FAR + (bay + 0.5) * BAY
        scene.place(panel, glow, (side * AISLE, 0.0, z), turn=-side * math.pi / 2)
        scene.place(globe, LAMP, (side * MID_AISLE, LAMP_HEIGHT, z), scale=0.2)
        scene.place(rod, BASALT, (side * MID_AISLE, LAMP_HEIGHT, z))


def add_arcades(scene: Document) -> None:
    paving = tiled("paving", Tiles(2, ((0.5, 0.36, 0.26), (0.66, 0.54, 0.42)), (0.1,) * 3), 0.35)
    glaze = tiled("glaze", Tiles(6, ((0.01, 0.12, 0.2), (0.03, 0.42, 0.4)), (0.4,) * 3), 0.2)
    span = arch(BAY / 2 - 0.2, BAY, ROOF - SPRING, 0.4, 20)
    rib = arch(0.9, AISLE - COURT, ROOF - SPRING, 0.3, 20)
    pillar = column()

    def slab(side: int, inner: float, outer: float, low: float, high: float) -> Shape:
        left, right = sorted((side * inner, side * outer))
        return box((left, low, FAR), (right, high, NEAR))

    for side in -1, 1:
        scene.place(slab(side, COURT - 0.45, AISLE, -0.1, FLOOR), paving)
        scene.place(slab(side, AISLE - 0.03, AISLE + 0.1, FLOOR, DADO), glaze)
        scene.place(slab(side, COURT - 0.34, AISLE + 0.2, ROOF, ROOF + 0.14), PLASTER)
        for bay in range(BAYS):
            z = FAR + bay * BAY
            scene.place(pillar, MARBLE, (side * COURT, 0.0, z))
            scene.place(span, PLASTER, (side * COURT, SPRING, z + BAY / 2), turn=math.pi / 2)
            scene.place(rib, PLASTER, (side * MID_AISLE, SPRING, z))
        left, right = sorted((side * (COURT - 0.2), side * AISLE))
        scene.place(box((left, FLOOR, FAR), (right, DADO, FAR + 0.03)), glaze)
        scene.place(box((left, DADO, FAR), (right, ROOF, FAR + 0.02)), PLASTER)


def add_gate(scene: Document) -> None:
    lapis = tiled("lapis", Tiles(4, ((0.02, 0.07, 0.24), (0.06, 0.27, 0.46)), (0.45,) * 3), 0.3)
    scene.place(arch(GATE_RADIUS, 2 * AISLE, ROOF, 0.7, 64), lapis, (0.0, 0.0, FAR - 0.35))
    scene.place(box((-AISLE, ROOF, FAR - 0.8), (AISLE, ROOF + 0.14, FAR + 0.14)), PLASTER)
    for radius, thickness in (GATE_RADIUS, 0.055), (GATE_RADIUS + 0.22, 0.025):
        scene.place(hoop(radius, thickness), BRASS, (0.0, 0.0, FAR))


def hoop(radius: float, thickness: float) -> Shape:
    return tube(lambda t: half_circle(radius, t, 0.0), thickness, 64, 10)


def knot_curve(t: float) -> Vec3:
    """The (2, 3) torus knot, standing on two of its lobes."""
    around, through = 2 * math.tau * t, 3 * math.tau * t
    radius = 0.5 + 0.22 * math.cos(through)
    return (radius * math.sin(around), radius * math.cos(around), 0.24 * math.sin(through))


def add_sculptures(scene: Document) -> None:
    thickness, plinth = 0.125, 0.1
    knot = tube(knot_curve, thickness, 240, 20)
    foot = min(vertex.position[1] for vertex in knot.vertices)
    scene.place(lathe(((0.8, -0.1), (0.8, plinth), (0.0, plinth)), 64), BASALT, KNOT_AT)
    scene.place(knot, BRASS, add(KNOT_AT, (0.0, plinth - foot, 0.0)), turn=0.25)

    ball = sphere(48)
    for material, x, z, radius in (
        (Material("oxblood glaze", (0.45, 0.025, 0.02), 0.08), -1.85, 1.0, 0.36),
        (Material("chalk", (0.8, 0.78, 0.72), specular=0.0), -1.3, 1.9, 0.17),
        (Material("celadon glaze", (0.08, 0.42, 0.38), 0.1), 1.75, 1.5, 0.27),
        (Material("rough copper", (0.95, 0.55, 0.42), 0.4, metallic=1.0), 2.35, -1.6, 0.33),
    ):
        scene.place(ball, material, (x, 0.8 * radius, z), scale=radius)

    # Out of sight, to give the brass something warm to reflect.
    softbox = quad((2.5, 5.5, 5.5), (2.5, 1.2, 7.0), (-3.7, 1.2, 6.4), (-3.7, 5.5, 4.9))
    scene.place(softbox, light("key", (2.7, 2.05, 1.4)))


def arcade() -> Document:
    scene = Document()
    add_sky(scene)
    add_moon_and_stars(scene)
    scene.place(water(), WATER, KNOT_AT)
    add_arcades(scene)
    add_lamplight(scene)
    add_gate(scene)
    add_sculptures(scene)
    scene.look((0.0, 0.75, 6.2), (0.0, 0.75, 0.0), 40.0)
    return scene
