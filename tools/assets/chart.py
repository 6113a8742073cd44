"""Rows of metal and plastic spheres, smooth to rough. It has no light, so it gets the studio."""

from gltf import Document, Material
from shapes import box, sphere

ROWS = (
    ("gold", (1.0, 0.77, 0.34), 1.0),
    ("silver", (0.97, 0.96, 0.92), 1.0),
    ("blue plastic", (0.03, 0.16, 0.5), 0.0),
)


def material_chart() -> Document:
    scene = Document()
    ball = sphere(48)
    for row, (name, colour, metallic) in enumerate(ROWS):
        for column in range(6):
            roughness = column / 5
            material = Material(f"{name}, roughness {roughness}", colour, roughness, metallic)
            scene.place(ball, material, (column - 2.5, 0.4, 1.2 * (row - 1)), scale=0.4)
    scene.place(box((-20.0, -0.1, -20.0), (20.0, 0.0, 20.0)), Material("floor", (0.2, 0.2, 0.2)))
    scene.look((0.0, 6.5, 7.5), (0.0, 0.2, 0.1), 23.0)
    return scene
