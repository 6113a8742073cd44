"""The small models of the gallery. Each stands on the origin, and is drawn in millimetres."""

from gltf import Document, Material
from rounded import pipe, turned_shape
from vectors import Vec2, Vec3, times

MM = 0.001

ENAMEL = Material("enamel", (0.02, 0.16, 0.18), 0.22)
COPPER = Material("copper", (0.95, 0.6, 0.42), 0.2, metallic=1.0)
WALNUT = Material("walnut", (0.17, 0.075, 0.03), 0.42)
GLAZE = Material("glaze", (0.78, 0.72, 0.62), 0.15)
COFFEE = Material("coffee", (0.03, 0.012, 0.004), 0.08)
GLASS = Material("glass", roughness=0.0, ior=1.5)
WINE = Material("wine", roughness=0.0, ior=1.34, tint=(0.85, 0.36, 0.42))
WHISKY = Material("whisky", roughness=0.0, ior=1.36, tint=(0.98, 0.86, 0.6))


def turn(model: Document, material: Material, *profile: Vec2) -> None:
    model.place(turned_shape(profile, MM), material)


def upright(*path: Vec2) -> list[Vec3]:
    return [times((x, y, 0.0), MM) for x, y in path]


def bend(model: Document, material: Material, radii: Vec2, *path: Vec2) -> None:
    points = upright(*path)
    first, last = radii
    model.place(pipe(points, lambda t: MM * (last + (first - last) * (1 - t) ** 2)), material)


# fmt: off
def kettle() -> Document:
    model = Document()
    model.part = "Base"
    turn(model, COPPER, (0, 0), (70, 0), (77, 0), (78, 2), (78, 7), (76, 8))
    model.part = "Body"
    turn(model, ENAMEL, (74, 7), (78, 8), (78, 14), (70, 60), (53, 118), (51, 124), (44, 124))
    model.part = "Lid"
    turn(model, COPPER, (47, 123), (47, 128), (44, 129), (25, 134), (7, 135), (5, 137), (5, 146))
    turn(model, WALNUT, (0, 143), (8, 143), (11, 148), (16, 160), (14, 164), (0, 165))
    model.part = "Spout"
    bend(model, COPPER, (10, 4), (-68, 26), (-104, 24), (-116, 60), (-112, 108), (-130, 132),
         (-152, 122))
    model.part = "Handle"
    bend(model, COPPER, (5, 5), (50, 108), (78, 120), (104, 128), (116, 108))
    grip = upright((110, 120), (113, 114), (130, 80), (151, 38), (153, 34))
    model.place(pipe(grip, lambda t: 12 * MM * (1 - abs(2 * t - 1) ** 8) ** 0.5), WALNUT)
    return model


def cup() -> Document:
    model = Document()
    model.part = "Saucer"
    turn(model, GLAZE, (0, 0), (30, 0), (34, 0), (36, 3), (56, 6), (68, 14), (67, 17), (55, 10),
         (30, 6), (0, 6))
    model.part = "Cup"
    turn(model, GLAZE, (18, 5), (20, 10), (33, 16), (41, 40), (42, 62), (42, 65), (39, 65),
         (39, 62), (38, 42), (30, 20), (0, 15))
    model.part = "Coffee"
    turn(model, COFFEE, (39.5, 55), (37, 54), (30, 54), (0, 54))
    model.part = "Cup"
    bend(model, GLAZE, (4, 3.5), (40, 53), (58, 60), (68, 44), (54, 28), (35, 26))
    return model


# Each drink reaches a little into its glass, so that no film of air lies between them.
def wine_glass() -> Document:
    model = Document()
    model.part = "Glass"
    turn(model, GLASS, (0, 0), (30, 0), (37, 0), (38, 2), (30, 3.5), (8, 6), (3.5, 16), (3.2, 60),
         (4, 90), (14, 100), (38, 116), (46, 146), (40, 186), (33, 210), (32.4, 212), (31.4, 212),
         (31.8, 209), (38.6, 186), (44.4, 146), (36.6, 118), (14, 103.5), (0, 102))
    model.part = "Wine"
    turn(model, WINE, (0, 101.4), (14, 102.8), (37.2, 117.3), (43.1, 139), (43.6, 145.5),
         (43.6, 146), (42, 145.5), (36, 145.5), (0, 145.5))
    return model


def tumbler() -> Document:
    model = Document()
    model.part = "Glass"
    turn(model, GLASS, (0, 0), (30, 0), (36, 0), (37, 3), (38, 20), (42, 86), (42, 89), (39.5, 89),
         (39.5, 86), (35.3, 24), (34, 17), (26, 16), (0, 16))
    model.part = "Whisky"
    turn(model, WHISKY, (0, 15.4), (26, 15.4), (34.8, 16.2), (36, 24), (37.5, 46), (37.6, 48),
         (36, 47.5), (30, 47.5), (0, 47.5))
    return model


def decanter() -> Document:
    model = Document()
    model.part = "Glass"
    turn(model, GLASS, (0, 0), (50, 0), (66, 0), (86, 22), (80, 58), (34, 100), (19, 150),
         (20, 215), (33, 256), (33, 259), (30, 259), (29.5, 255), (17, 215), (16, 150), (31.5, 98),
         (77, 56), (82.5, 23), (64, 6), (50, 6), (0, 6))
    model.part = "Wine"
    turn(model, WINE, (0, 5.2), (50, 5.2), (64.5, 5), (82.5, 22), (81.6, 37), (80.6, 42),
         (80.4, 42.5), (78, 42), (70, 42), (0, 42))
    return model
# fmt: on
