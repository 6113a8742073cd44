"""A scene file with its models, for the tests of scene files."""

import shutil
from pathlib import Path

import numpy as np
from support import GEM

import raypool as rp

BRIEF = {"size": (16, 12), "spp": 2, "bounces": 2, "aov": ["id", "depth"]}

# Two nodes with a material each.
CHAIR = """mtllib chair.mtl
v -1 0 0\nv 1 0 0\nv 1 1 0\nv -1 1 0\nv -1 0 1\nv 1 0 1\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1
o Back\nusemtl Wood\nf 1/1 2/2 3/3 4/4
o Cushion\nusemtl Fabric\nf 5/1 6/2 2/3 1/4
"""

ROOM = """env = [0.2, 0.2, 0.2]
eye = [1, 2, 7]
target = [0, 0, 0]

[[object]]
file = "models/chair.obj"
name = "left chair"
category = "chair"
position = [-1, 0, 0]
rotation = [0, 30, 0]
scale = 0.8

[object.node.Cushion]
position = [0, 0.1, 0]

[[object]]
file = "models/gem.gltf"
position = [2, 0, 0]

[[light]]
type = "area"
position = [2, 3, 2]
size = [1, 2]
intensity = 20

[material.Fabric]
base-color = [0.8, 0.1, 0.1]
roughness = 0.3
"""


def write_room():
    write("models/chair.obj", CHAIR)
    write("models/chair.mtl", "newmtl Wood\nKd 0.5 0.3 0.1\nnewmtl Fabric\nKd 0.1 0.2 0.7\n")
    shutil.copy(GEM, "models")
    write("room.toml", ROOM)


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text)
    return name


def assert_alike(first, second):
    assert first.color[..., :3].std() > 0.01
    for name in "color", "depth", "object_id":
        np.testing.assert_array_equal(getattr(first, name), getattr(second, name))


def assert_survives_saving(reference, scene, **options):
    scene.save("saved/scene.toml" if Path("saved").exists() else "scene.toml", **options)
    path = next(Path().rglob("scene.toml"))
    text = path.read_text()
    again = rp.Scene.load(path)
    assert_alike(reference.render(scene, **BRIEF | options), reference.render(again, **BRIEF))
    again.save(path)
    assert path.read_text() == text
    return again
