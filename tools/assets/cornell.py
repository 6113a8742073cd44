"""A room in the manner of the Cornell box, 2 m on a side and open towards +Z, as OBJ and MTL."""

from shapes import Shape, box, join, quad
from vectors import Vec3, add, turned

MTL = """\
newmtl white
Kd 0.73 0.73 0.73

newmtl red
Kd 0.63 0.06 0.05

newmtl green
Kd 0.12 0.45 0.1

newmtl lamp
Kd 0 0 0
Ke 15 12 8
"""


def block(height: float, at: Vec3, turn: float) -> Shape:
    shape = box((-0.3, 0.0, -0.3), (0.3, height, 0.3))
    shape.vertices = [
        vertex._replace(position=add(turned(vertex.position, turn), at))
        for vertex in shape.vertices
    ]
    return shape


def ceiling(half: float, y: float) -> Shape:
    return quad((-half, y, -half), (half, y, -half), (half, y, half), (-half, y, half))


def cornell_obj(mtl_name: str) -> str:
    parts = {
        "white": join(
            quad((-1, 0, 1), (1, 0, 1), (1, 0, -1), (-1, 0, -1)),
            quad((-1, 0, -1), (1, 0, -1), (1, 2, -1), (-1, 2, -1)),
            ceiling(1.0, 2.0),
            block(1.2, (-0.35, 0.0, -0.3), 0.3),
            block(0.6, (0.35, 0.0, 0.35), -0.3),
        ),
        "red": quad((-1, 0, 1), (-1, 0, -1), (-1, 2, -1), (-1, 2, 1)),
        "green": quad((1, 0, -1), (1, 0, 1), (1, 2, 1), (1, 2, -1)),
        "lamp": ceiling(0.28, 1.99),
    }
    lines = ["# View with --eye 0,1,3.9 --target 0,1,0 --fov 38", f"mtllib {mtl_name}"]
    first = 1
    for material, shape in parts.items():
        lines += ["", f"usemtl {material}"]
        lines += ["v {:.4g} {:.4g} {:.4g}".format(*vertex.position) for vertex in shape.vertices]
        lines += [f"f {first + a} {first + b} {first + c}" for a, b, c in shape.triangles]
        first += len(shape.vertices)
    return "\n".join(lines) + "\n"
