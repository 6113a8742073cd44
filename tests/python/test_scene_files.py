"""Scene files, as the library reads them."""

import re
import shutil

import numpy as np
import pytest
from room import BRIEF, CHAIR, ROOM, assert_alike, assert_survives_saving, write
from support import GEM, TOP, box

import raypool as rp

pytestmark = pytest.mark.usefixtures("room")


def test_a_file_gives_the_scene_that_the_calls_do(reference):
    scene = rp.Scene()
    chair = scene.add(
        rp.Asset.load("models/chair.obj"), transform=rp.transform((-1, 0, 0), (0, 30, 0), 0.8)
    )
    chair.change_node("Cushion", transform=rp.transform((0, 0.1, 0)))
    scene.add(rp.Asset.load(GEM), transform=rp.transform((2, 0, 0)))
    scene.add(rp.Light("area", position=(2, 3, 2), size=(1, 2), intensity=20))
    scene.find_materials("Fabric")[0].update(base_color=(0.8, 0.1, 0.1), roughness=0.3)
    built = reference.render(scene, env=(0.2, 0.2, 0.2), eye=(1, 2, 7), target=(0, 0, 0), **BRIEF)
    loaded = rp.Scene.load("room.toml")
    assert (loaded.objects[0].name, loaded.objects[0].category) == ("left chair", "chair")
    assert_alike(built, reference.render(loaded, **BRIEF))
    assert_alike(built, reference.render("room.toml", **BRIEF))
    assert_alike(built, rp.render("room.toml", device="reference", output="a.exr", **BRIEF))
    for typed in {"azimuth": 10}, {"cameras": rp.Camera((0, 1, 5), (0, 0, 0))}:
        assert_alike(
            reference.render(scene, env=(1, 1, 1), **BRIEF | typed),
            reference.render(loaded, env=(1, 1, 1), **BRIEF | typed),
        )


def test_an_object_can_have_materials_of_its_own():
    one = '[[object]]\nfile = "models/chair.obj"\n'
    text = f"{one}{one}[object.material.Fabric]\nmetallic = 1\n{one}{one}material = 'Gold'\n"
    scene = rp.Scene.load(write("a.toml", text + "[material.Gold]\nmetallic = 0.9"))
    scene.save("b.toml")
    for again in scene, rp.Scene.load("b.toml"):
        metals = [max(one.metallic for one in item.materials) for item in again.objects]
        assert metals == pytest.approx([0, 1, 0, 0.9])
        assert again.objects[0].materials == again.objects[2].materials
        assert again.info.meshes == 2


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ("env =", "evn =", "1: evn: unknown key"),
        ("rotation", "rotaton", '10: rotaton: unknown key of an object; did you mean "rotation"'),
        ("scale = 0.8", "spp = 4", "11: spp: .*above the first"),
        ("scale = 0.8", "scale = [1, 2]", "11: scale: expected a list of 3 numbers"),
        ("scale = 0.8", "units = 'feet'", "11: units: expected"),
        ("scale = 0.8", "variant = 'Red'", "11: variant: there is no variant"),
        ("chair.obj", "gone.obj", "6: file: .*gone.obj: No such file"),
        ("/chair.obj", "", "6: file: .*not a regular file"),
        ("[0, 0.1, 0]", "[0, nan, 0]", "14: position: expected a finite number"),
        ("[2, 0, 0]", "[2e9, 0, 0]", "1[68]: .*limit of a coordinate"),
        ('"area"', '"lamp"', "21: type: expected"),
        ("intensity = 20", "intensity = -1", "24: intensity:"),
        ("roughness = 0.3", "roughness = 3", "28: roughness:"),
        ("roughness = 0.3", "normal-texture = 'no.png'", "28: normal-texture: .*no.png"),
        ("[[light]]", "[light]", r"20: light: begin each with \[\[light"),
        ("position = [-1", "location = [-1", '9: location: .*did you mean "position"'),
        ("env =", "samples =", '1: samples: .*did you mean "spp"'),
        ("[object.node.Cushion]", "[object.material]", r"14: .*\[object.material.NAME\]"),
        ("intensity = 20", "color = '#ff0000'", "24: color: expected a list of 3"),
        ("intensity = 20", "inner-cone = 60", "24: inner-cone: the light's inner-cone is 60"),
        ("scale = 0.8", "visible = t", r"11: not valid TOML .*saw 't\\n'"),
        ("chair.obj", r"new\nline.obj", r"6: file: .*new\\nline.obj: No such file"),
        ("[[light]]", "[[camera]]", "2.: .*: unknown key of the camera"),
        ("eye = [1, 2, 7]", "allow = '.'", "2: allow: no file can set this"),
        ("eye = [1, 2, 7]", "input = 'a.toml'", " its input leads back to itself"),
    ],
)
def test_an_error_names_its_line(right, wrong, words):
    with pytest.raises(rp.Error, match="a.toml:" + words):
        rp.Scene.load(write("a.toml", ROOM.replace(right, wrong, 1)))


@pytest.mark.parametrize(
    ("key", "rows", "words"),
    [
        ("triangles", [[0, 1, 2, 3]] * 3, "expected rows of 3 numbers, not 4"),
        ("positions", [[0, 1]] * 6, "expected rows of 3 numbers, not 2"),
        ("uvs", [[0, 0, 1, 1]] * 2, "expected rows of 2 numbers, not 4"),
        ("colors", [[0] * 6] * 2, "expected rows of 3 or 4 numbers, not 6"),
    ],
)
def test_rows_of_another_length_are_never_regrouped(key, rows, words):
    def load(value):
        keys = {"positions": np.eye(4, 3).tolist(), "triangles": [0, 1, 2], key: value}
        lines = [f"{name} = {given!r}" for name, given in keys.items()]
        return rp.Scene.load(write("a.toml", "\n".join(["[mesh.m]", *lines])))

    np.save("rows.npy", np.array(rows, int if key == "triangles" else float))
    for value in rows, "rows.npy":
        with pytest.raises(rp.Error, match=f"a.toml:.: {key}: {words}"):
            load(value)
    with pytest.raises(rp.Error, match="its rows differ in length"):
        load([*rows, [0]])


@pytest.mark.parametrize(
    ("right", "idle", "words"),
    [
        ('type = "area"', "", "23: size: this does nothing for a light of type point"),
        ("intensity = 20", "outer-cone = 50", "24: outer-cone: this does nothing"),
        ("roughness = 0.3", "alpha = 0.3", "28: alpha: this does nothing without alpha-mode"),
        ("position = [2, 0, 0]", "id = 1", "18: id: .* this object's is 2"),
        ("object.node", "node", r"13: there is no input, and only \[object.node.NAME\]"),
    ],
)
def test_a_key_that_does_nothing_gets_a_warning(right, idle, words):
    with pytest.warns(rp.RenderWarning, match="a.toml:" + words):
        rp.Scene.load(write("a.toml", ROOM.replace(right, idle, 1)))


def test_normalizing_keeps_sized_lights_in_proportion(reference):
    lamp = "[[light]]\nposition = [-2, 2, 1]\nradius = 0.8\nintensity = 9\n"
    path = write("lit.toml", ROOM.split("\n", 3)[3] + lamp)
    options = {"size": (16, 12), "spp": 4, "bounces": 1, "env": (0, 0, 0), "azimuth": 0}
    plain, fitted = (reference.render(path, normalize=how, **options) for how in ("none", "cube"))
    assert plain.color[..., :3].max() > 0.1
    np.testing.assert_allclose(fitted.color, plain.color, atol=1e-4)


def test_a_normalized_scene_is_edited_in_the_world(reference):
    def added(scene):
        scene.add(box(), transform=rp.transform((0, 5, 0)))
        light = scene.add(rp.Light(position=(1, 7, 2), radius=0.5, intensity=20))
        np.testing.assert_allclose([*light.position, light.radius], [1, 7, 2, 0.5])
        camera = rp.Camera.look_at((1, 7, 3), (0, 5, 0), fov=20)
        return reference.render(scene, camera, size=(8, 8), spp=2, bounces=1, env=(0, 0, 0)).color

    scene = rp.Scene.load("room.toml", normalize="cube")
    scene.remove(scene.lights[0])
    np.testing.assert_allclose(added(scene), added(rp.Scene()), atol=1e-3)
    np.testing.assert_allclose(scene.objects[-1].transform, rp.transform((0, 5, 0)), atol=1e-12)

    node = rp.Scene.load("models/chair.obj", units="mm", model_up="z").objects[0]
    before = node.bounds
    node.transform = rp.transform((0, 1, 0)) @ node.transform
    np.testing.assert_allclose(node.bounds - before, [(0, 1, 0)] * 2, atol=1e-12)


def test_options_shape_all_of_a_scene(reference):
    whole = rp.Scene.load("room.toml", normalize="cube")
    low, high = np.array(whole.info.bounds_min), np.array(whole.info.bounds_max)
    np.testing.assert_allclose([(high - low).max(), *(low + high)], [1, 0, 0, 0], atol=1e-9)
    whole.objects[0].transform = rp.transform((-3, 0, 0))
    assert_survives_saving(reference, whole, azimuth=20)

    clay = reference.render("room.toml", clay=0.5, **BRIEF | {"aov": "basecolor", "spp": 1})
    assert set(np.unique(clay.basecolor[..., :3].round(3))) <= {0, 0.5}
    for own, of_all in [
        ("variant = 'Blue'", {"variant": "Blue"}),
        ("at = 0.75", {"at": 0.75}),
        ("animation = 'Walk'\nat = 0.5", {"animation": "Walk", "at": 0.5}),
    ]:
        by_object = write("a.toml", ROOM.replace('gem.gltf"', f'gem.gltf"\n{own}'))
        frame = reference.render("room.toml", **BRIEF | of_all)
        assert_alike(frame, reference.render(by_object, **BRIEF))
        assert (frame.color != reference.render("room.toml", **BRIEF).color).any()
    with pytest.raises(rp.Error, match='no model of the scene has the variant "Pink"'):
        rp.Scene.load("room.toml", variant="Pink")


def test_the_lights_stay_with_the_camera_while_the_objects_spin(reference):
    plate = "[mesh.a]\npositions = [[-1,0,-1], [-1,0,1], [1,0,1], [1,0,-1]]\n"
    text = f"{plate}triangles = [0,1,2, 0,2,3]\n[[object]]\nmesh = 'a'\n"
    write("a.toml", text + "[[light]]\nposition = [1, 1, 0]")
    options = {"turntable": 2, "size": (8, 6), "spp": 16, "azimuth": 0, "elevation": 60}
    for spin, sign in ("object", 1), ("camera", -1):
        light = reference.render("a.toml", spin=spin, **options).color[..., 0]
        right, left = light[:, :, 4:].sum((1, 2)), light[:, :, :4].sum((1, 2))
        assert list(np.sign(right - left)) == [1, sign]


def test_a_model_is_read_once_and_only_from_where_it_may(reference):
    many = "".join(
        f"[[object]]\nfile = 'models/./chair.obj'\nposition = [{i}, 0, 0]\n" for i in range(1000)
    )
    info = rp.Scene.load(write("a.toml", many)).info
    assert (info.instances, info.meshes, info.materials) == (2000, 2, 2)

    shutil.copy("models/chair.mtl", "secret.mtl")
    write("models/chair.obj", CHAIR.replace("chair.mtl", "../secret.mtl"))
    with pytest.raises(rp.InputError, match=r"room.toml:6: .*allow"):
        rp.Scene.load("room.toml")
    assert rp.Scene.load("room.toml", allow=".").info.warnings == ()


def test_the_manuals_scene_loads():
    page = (TOP / "docs/scene-files.md").read_text()
    shutil.copy("models/chair.mtl", ".")
    text = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)[0]
    scene = rp.Scene.load(write("a.toml", re.sub(r'"\w+\.glb"', '"models/chair.obj"', text)))
    assert len(scene.objects) > 1
