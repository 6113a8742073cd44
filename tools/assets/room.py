"""A sitting room with two tall windows in its left wall, and a stool for it. Units are metres."""

import itertools
import math
import random

from gltf import Document, Material
from rounded import cushion, pipe, turned_shape
from shapes import Shape, Vertex, box, join, lathe, sheet
from textures import png, srgb
from vectors import Vec3, add, mix, times, turned, unit

LEFT, RIGHT, BACK, FRONT, CEILING, WALL = -2.4, 2.6, -2.2, 3.2, 2.9, 0.22
WINDOWS = (-1.65, -0.35), (0.3, 1.6)  # each from its back edge to its front one
SILL, LINTEL = 0.45, 2.55

PLASTER = Material("plaster", (0.8, 0.78, 0.74), specular=0.0)
ACCENT = Material("back wall", (0.42, 0.48, 0.42), specular=0.0)
PAINT = Material("paint", (0.82, 0.82, 0.8), 0.4)
OAK = Material("oak", (0.42, 0.25, 0.12), 0.45)
IRON = Material("iron", (0.02, 0.02, 0.02), 0.45)
LINEN = Material("linen", (0.66, 0.61, 0.53), specular=0.2)
RUST = Material("rust", (0.48, 0.14, 0.05), specular=0.2)
OCHRE = Material("ochre", (0.62, 0.38, 0.08), specular=0.2)
SLATE = Material("slate", (0.05, 0.1, 0.14), specular=0.2)
WOOL = Material("wool", (0.6, 0.56, 0.5), specular=0.0)
LEAF = Material("leaf", (0.05, 0.16, 0.035), 0.4)


def board_texel(u: float, v: float) -> Vec3:
    """Two metres each way, of twelve boards that are laid in staggered lengths."""
    board, across = divmod(12 * u, 1.0)
    along = (v + 0.37 * board) % 1.0
    phase = 17.0 * math.sin(12.9 * board + 1)
    grain = math.sin(19 * across + phase + 2 * math.sin(math.tau * along + phase))
    colour = mix((0.36, 0.2, 0.09), (0.54, 0.35, 0.18), 0.5 + 0.35 * math.sin(phase) + 0.12 * grain)
    return srgb(times(colour, 0.45 if across < 0.03 or along < 0.004 else 1.0))


def add_shell(scene: Document) -> None:
    def floor(u: float, v: float) -> Vertex:
        x, z = LEFT + (RIGHT - LEFT) * u, FRONT + (BACK - FRONT) * v
        return Vertex((x, 0.0, z), (0.0, 1.0, 0.0), (x / 2, z / 2))

    boards = Material("boards", roughness=0.35, colour_map=png(480, 256, board_texel))
    scene.part = "Floor"
    scene.place(sheet(1, 1, floor), boards)
    outer = LEFT - WALL
    edges = [BACK, *itertools.chain(*WINDOWS), FRONT]
    piers = zip(edges[::2], edges[1::2], strict=True)
    walls = [box((outer, SILL, near), (LEFT, LINTEL, far)) for near, far in piers]
    walls += [
        box((outer, 0.0, BACK), (LEFT, SILL, FRONT)),
        box((outer, LINTEL, BACK), (LEFT, CEILING, FRONT)),
        box((RIGHT, 0.0, BACK), (RIGHT + WALL, CEILING, FRONT)),
        box((outer, 0.0, FRONT), (RIGHT + WALL, CEILING, FRONT + WALL)),
        box((outer, CEILING, BACK - WALL), (RIGHT + WALL, CEILING + WALL, FRONT + WALL)),
    ]
    scene.part = "Walls"
    scene.place(join(*walls), PLASTER)
    scene.place(box((outer, 0.0, BACK - WALL), (RIGHT + WALL, CEILING, BACK)), ACCENT)
    trim = [
        box((LEFT, 0.0, BACK), (RIGHT, 0.12, BACK + 0.02)),
        box((LEFT, 0.0, BACK + 0.02), (LEFT + 0.02, 0.12, FRONT)),
    ]
    scene.part = "Trim"
    scene.place(join(*trim, *itertools.starmap(window_frame, WINDOWS)), PAINT)


def window_frame(back: float, front: float) -> Shape:
    x = LEFT - 0.15
    bars = [box((x, SILL, back - 0.04), (LEFT + 0.05, SILL + 0.03, front + 0.04))]
    for z in back, (back + front) / 2, front:
        bars.append(box((x, SILL, z - 0.03), (x + 0.05, LINTEL, z + 0.03)))
    for share, half in (0, 0.07), (1 / 3, 0.012), (2 / 3, 0.012), (1, 0.04):
        y = SILL + (LINTEL - SILL) * share
        bars.append(box((x + 0.005, y - half, back), (x + 0.045, y + half, front)))
    return join(*bars)


def add_sofa(scene: Document, at: Vec3) -> None:
    scene.place(cushion((-1.08, 0.15, -0.44), (1.08, 0.3, 0.42), 0.03), LINEN, at)
    scene.place(cushion((-1.08, 0.2, -0.45), (1.08, 0.74, -0.3), 0.05), LINEN, at)
    arm = cushion((-0.08, 0.16, -0.44), (0.08, 0.6, 0.44), 0.06)
    seat = cushion((-0.475, 0.29, -0.3), (0.475, 0.46, 0.46), 0.06)
    back = cushion((-0.47, 0.44, -0.34), (0.47, 0.86, -0.14), 0.09)
    pillow = cushion((-0.2, 0.45, -0.065), (0.2, 0.8, 0.065), 0.064)
    leg = lathe([(0.014, 0.0), (0.026, 0.16)], 12)
    for side, cloth in (-1, RUST), (1, SLATE):
        scene.place(arm, LINEN, add(at, (1.03 * side, 0.0, 0.0)))
        for part in seat, back:
            scene.place(part, LINEN, add(at, (0.477 * side, 0.0, 0.0)))
        scene.place(pillow, cloth, add(at, (0.72 * side, 0.0, -0.01)), turn=-0.45 * side)
        for z in -0.36, 0.34:
            scene.place(leg, OAK, add(at, (side, 0.0, z)))


def add_pictures(scene: Document, at: Vec3) -> None:
    def on_disc(u: float, v: float) -> Vertex:
        return Vertex(
            (v * math.sin(math.tau * u), v * math.cos(math.tau * u), 0.0), (0.0, 0.0, 1.0)
        )

    disc = sheet(48, 1, on_disc)
    for x, colours in (-0.38, (RUST, OCHRE)), (0.38, (SLATE, RUST)):
        centre = add(at, (x, 0.0, 0.0))
        scene.place(box((-0.31, -0.41, 0.0), (0.31, 0.41, 0.025)), OAK, centre)
        scene.place(box((-0.29, -0.39, 0.02), (0.29, 0.39, 0.027)), PLASTER, centre)
        scene.place(disc, colours[0], add(centre, (0.1 * x, -0.2 * x, 0.028)), scale=0.19)
        scene.place(disc, colours[1], add(centre, (-0.25 * x, 0.42 * x, 0.029)), scale=0.1)


def add_plant(scene: Document, at: Vec3) -> None:
    def leaf(u: float, v: float) -> Vertex:
        side = 0.6 * (u - 0.5) * math.sin(math.pi * v**0.85)
        point = (v, 0.9 * v - 0.7 * v * v + 0.3 * abs(side), -side)
        return Vertex(point, unit((1.4 * v - 0.9, 1.0, 0.6 * (u - 0.5))))

    pot = (0, 0), (13, 0), (15, 2), (20, 36), (20, 39), (18, 39), (18, 35), (15, 34), (0, 34)
    scene.place(turned_shape(pot, 0.01, 24), RUST, at)
    chance, blade = random.Random(4), sheet(2, 8, leaf)
    for stem, height in enumerate((1.75, 1.4, 1.1)):
        lean = turned((0.1, 0.0, 0.0), 2.2 * stem)
        foot, top = add(at, (0.0, 0.3, 0.0)), add(add(at, (0.0, height, 0.0)), lean, 1 + stem / 2)
        scene.place(pipe([foot, top], lambda t: 0.012 - 0.007 * t, 0), OAK)
        for i in range(18):
            place = mix(foot, top, 1 - i / 28)
            scene.place(blade, LEAF, place, turn=2.4 * i + stem, scale=chance.uniform(0.22, 0.34))


def add_lamp(scene: Document, at: Vec3) -> None:
    stand = (0.15, 0.0), (0.15, 0.02), (0.01, 0.025), (0.01, 1.45)
    scene.place(lathe(stand, 24), IRON, at)
    shade = (0.22, 1.35), (0.17, 1.65), (0.168, 1.65), (0.218, 1.35)
    scene.place(lathe(shade, 40), LINEN, at)


def room() -> Document:
    scene = Document()
    add_shell(scene)
    scene.part = "Sofa"
    add_sofa(scene, (0.1, 0.0, BACK + 0.52))
    scene.part = "Pictures"
    add_pictures(scene, (0.1, 1.62, BACK))
    scene.part = "Plant"
    add_plant(scene, (-1.7, 0.0, BACK + 0.5))
    scene.part = "Lamp"
    add_lamp(scene, (1.6, 0.0, BACK + 0.4))
    scene.part = "Rug"
    scene.place(cushion((-1.25, 0.0, -1.4), (1.45, 0.012, 0.45), 0.005), WOOL)
    return scene


def stool() -> Document:
    """Half a metre across, and 0.4 high. Scaled, it is a table."""
    model = Document()
    top = (0, 37), (20, 37), (24, 37.5), (25, 39), (25, 40), (23, 40), (20, 40), (0, 40)
    model.part = "Top"
    model.place(turned_shape(top, 0.01), OAK)
    model.part = "Leg"
    leg = pipe([(0.2, 0.0, 0.0), (0.13, 0.38, 0.0)], lambda t: 0.009 + 0.007 * t, 0)
    for i in range(3):
        model.place(leg, OAK, turn=math.tau * i / 3)
    return model
