"""Scene files, as the library writes them."""

import os
import re
from pathlib import Path

import numpy as np
import pytest
from room import CHAIR, ROOM, assert_survives_saving, write
from support import CORNERS, FACES, GEM, UVS, box, scene_of, square

import raypool as rp

pytestmark = pytest.mark.usefixtures("room")


def test_saving_a_file_keeps_it_readable(reference):
    assert_survives_saving(reference, rp.Scene.load("room.toml"))
    lines = Path("scene.toml").read_text().splitlines()
    assert [line for line in ROOM.splitlines() if line not in lines] == []


def test_saving_keeps_every_edit(reference):
    Path("saved").mkdir()
    random = np.random.default_rng(0)
    scene = rp.Scene.load("models/chair.obj", normalize="cube", sun=(20, 40, 2))
    chair, gem = rp.Asset.load("models/chair.obj", model_up="z"), rp.Asset.load(GEM, variant="Red")
    scene.remove(scene.add(box()))
    scene.add(rp.Light("area", position=(0, 2, -1), visible=True, name="key"))
    sheared = np.vstack([random.uniform(-1, 1, (3, 4)), (0, 0, 0, 1)])
    first = scene.add(chair, transform=sheared, parts=True)
    scene.add(chair, transform=rp.transform((1, 0, 0), random.uniform(0, 360, 3), 0.5))
    scene.add(gem, transform=rp.transform((-1, 0, 0), scale=0.4)).pose("Walk", 0.3)
    scene.add(gem, material=rp.Material(name="Wood", transmission=1, solid=True)).visible = False
    scene.find("Back")[0].transform = rp.transform((0, 0.3, 0), (0, 0, 10))
    scene.find("Back")[1].material = scene.find_materials("Fabric")[0]
    scene.remove(scene.find("Cushion")[1])
    first.change_node("Back", transform=sheared)
    deep = rp.Texture(random.integers(0, 65536, (3, 2, 4), np.uint16))
    scene.find_materials("Fabric")[0].base_color_texture = rp.TextureMap(deep, nearest=True)
    scene.find_materials("Wood")[1].update(name="Oak", metallic=0.5)
    points = random.uniform(-1, 1, (60, 3))
    faces = np.arange(60).reshape(-1, 3)
    scene.add(rp.Mesh(points, faces, normals=points, colors=abs(points)))
    flat = rp.Texture(random.integers(0, 256, (2, 2, 3), np.uint8))
    scene.add(
        square(uvs=UVS),
        material=rp.Material(emission=(1, 1, 1), emission_texture=flat),
        transform=rp.transform((0, 0, -2), scale=3),
    )
    k = [[14, 0, 8], [0, 15, 5], [0, 0, 1]]
    pose = rp.transform((0, 0, 4), (180, 0, 0))
    camera = rp.Camera.from_opencv(k, pose, size=(16, 12), distortion=(0.1, 0, 0, 0))
    again = assert_survives_saving(reference, scene, camera=camera, env=(0.3, 0.3, 0.3))
    assert [(one.id, one.name) for one in again.objects] == [(o.id, o.name) for o in scene.objects]
    assert again.lights[0].value == scene.lights[0].value


def test_any_name_stays_text():
    names = ['a"b\\c', "x.y = [1]\n#", "../\x1b", "椅子", "", "\udce9", "\U0010ffe9", "'''"]
    scene = rp.Scene()
    for name in names:
        scene.add(box(), name=name, category=name, material=rp.Material(name=name, roughness=0.5))
    scene.save("names.toml")
    again = rp.Scene.load("names.toml")
    assert [(o.name, o.category, o.material.name) for o in again.objects] == [
        (name,) * 3 for name in names
    ]


def test_edits_outlast_a_model_that_loses_their_names():
    write("models/chair.obj", CHAIR.replace("Cushion", "Cushions").replace("Fabric", "Wood"))
    with pytest.warns(rp.RenderWarning) as said:
        scene = rp.Scene.load("room.toml")
    assert len(said) == 2
    assert re.search(r'room.toml:13: .*"Cushion".*did you mean "Cushions"', str(said[0].message))
    assert re.search(r'room.toml:26: there is no material "Fabric"', str(said[1].message))
    scene.save("room.toml")
    write("models/chair.obj", CHAIR)
    scene = rp.Scene.load("room.toml")
    assert scene.find_materials("Fabric")[0].roughness == pytest.approx(0.3)
    assert scene.cast_rays((-0.8, 5, 0.4), (0, -1, 0)).position[1] == pytest.approx(0.08)


def test_a_mesh_in_survey_coordinates_keeps_its_detail(reference):
    def depth(scene, offset):
        camera = rp.Camera.look_at(np.add(offset, (0.1, 0.2, 1)), offset)
        return reference.render(scene, camera, size=(16, 12), spp=1, aov="depth").depth

    corners, far = 0.3 * CORNERS.astype(float) + (0.01, 0.02, 0.03), (5e6, 0, 5e6)
    near, scene = (scene_of(rp.Mesh(corners + offset, FACES)) for offset in ((0, 0, 0), far))
    scene.save("far.toml")
    for each in scene, "far.toml":
        np.testing.assert_allclose(depth(each, far), depth(near, (0, 0, 0)), atol=1e-5)


def test_two_versions_of_one_file_are_not_saved_as_one():
    scene = scene_of(rp.Asset.load("models/chair.obj"))
    scene.add(rp.Asset.load("models/chair.obj"))
    scene.save("same.toml")
    os.utime("models/chair.obj", (0, 0))
    scene.add(rp.Asset.load("models/chair.obj"))
    with pytest.raises(rp.WriteError, match="written anew between two loads"):
        scene.save("two.toml")


def test_saving_never_writes_a_model():
    scene = rp.Scene.load("models/chair.obj")
    Path("link.toml").symlink_to("models/chair.obj")
    for name in "models/chair.obj", "link.toml":
        with pytest.raises(rp.WriteError, match=r"must end in \.toml"):
            scene.save(name)
    assert Path("models/chair.obj").read_text() == CHAIR
