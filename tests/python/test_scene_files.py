"""Scene files, as the library and the commands read and write them."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from support import CORNERS, FACES, GEM, TOP, UVS, box, scene_of, square

import raypool as rp

BRIEF = {"size": (16, 12), "spp": 2, "bounces": 2, "aov": ["id", "depth"]}
TYPED = ["--device", "reference", "--spp", "1", "--size", "8x6", "--quiet"]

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


@pytest.fixture(autouse=True)
def _models(_in_a_folder_of_its_own):
    write("models/chair.obj", CHAIR)
    write("models/chair.mtl", "newmtl Wood\nKd 0.5 0.3 0.1\nnewmtl Fabric\nKd 0.1 0.2 0.7\n")
    shutil.copy(GEM, "models")
    write("room.toml", ROOM)


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text)
    return name


def run(*arguments, status=0):
    program = [sys.executable, "-m", "raypool", *arguments]
    done = subprocess.run(program, capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return done.stdout + done.stderr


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


def test_info_and_errors_name_the_light():
    def said(*words):
        command = [sys.executable, "-m", "raypool", *words]
        return subprocess.run(command, check=False, capture_output=True, text=True)

    assert "1 area lights, the environment 0.2,0.2,0.2" in said("info", "room.toml").stdout
    typo = said("render", "room.toml", "-o", "a.png", "--env", "skye", *TYPED)
    assert (typo.returncode, "environments are studio, soft" in typo.stderr) == (2, True)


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


def test_saving_never_writes_a_model():
    scene = rp.Scene.load("models/chair.obj")
    Path("link.toml").symlink_to("models/chair.obj")
    for name in "models/chair.obj", "link.toml":
        with pytest.raises(rp.WriteError, match=r"must end in \.toml"):
            scene.save(name)
    assert Path("models/chair.obj").read_text() == CHAIR


def test_a_download_replaces_none_of_the_users_files():
    run("render", "room.toml", "-o", "mine.png", *TYPED)
    mine = Path("mine.png").read_bytes()
    write("got/notes.png", "my notes")
    for output in "../mine.png", "notes.png":
        write("got/a.toml", f"input = '../models/gem.gltf'\noutput = '{output}'")
        assert "--output" in run("render", "got/a.toml", *TYPED, status=2)
    assert (Path("mine.png").read_bytes(), Path("got/notes.png").read_text()) == (mine, "my notes")


def test_every_command_takes_one():
    write(
        "room.toml",
        "output = 'own.png'\nturntable = 2\nat = 0.5\n"
        + ROOM.replace("eye", "#").replace("target", "#"),
    )
    run("render", "room.toml", *TYPED)
    run("render", "--config", "room.toml", "-o", "config.png", *TYPED)
    assert Path("own.png").read_bytes() == Path("config.png").read_bytes()
    assert json.loads(run("info", "room.toml", "--json"))["instances"] > 2
    assert re.search(
        "node +'Cushion'.*material +'Fabric'", run("info", "room.toml", "--names"), re.S
    )
    run("batch", "room.toml", "-o", "out", "--frames", "1", *TYPED)
    assert len(list(Path("out/room").glob("*.png"))) == 2

    write("lamp.toml", "[[light]]\nposition = [0, 2, 2]")
    write("lit.toml", "input = 'models/chair.obj'\n[[light]]\nposition = [0, 2, 2]")
    run("render", "models/chair.obj", "--config", "lamp.toml", "-o", "config.png", *TYPED)
    run("render", "lit.toml", "-o", "own.png", *TYPED)
    assert Path("own.png").read_bytes() == Path("config.png").read_bytes()


def test_each_file_of_a_batch_has_its_own_settings_and_changes_are_noticed():
    write("other.toml", ROOM.replace("[1, 2, 7]", "[-3, 1, 5]").replace("0.2, 0.2", "1, 0"))
    batch = ["batch", "room.toml", "other.toml", "-o", "out", *TYPED]
    run(*batch)
    for name in "room", "other":
        run("render", f"{name}.toml", "-o", "one.png", *TYPED)
        assert Path("one.png").read_bytes() == Path(f"out/{name}/0000.png").read_bytes()
    write("room.toml", ROOM + "# a note")
    run(*batch)
    write("room.toml", ROOM.replace("[1, 2, 7]", "[1, 2, 8]"))
    assert "made with other options" in run(*batch, status=1)
    write("room.toml", ROOM.replace("0.3", "0.4"))
    assert "the scene has changed" in run(*batch, status=1)
    write("room.toml", ROOM)
    write("models/chair.mtl", "newmtl Wood\nnewmtl Fabric\n")
    assert run(*batch, status=1).count("the scene has changed") == 2


def test_parts_of_different_scenes_are_not_merged():
    def merge(text, status):
        write("room.toml", text)
        run("render", "room.toml", "-o", "b.exr", "--first-sample", "1", *TYPED)
        return run("merge", "a.exr", "b.exr", "-o", "c.exr", status=status)

    run("render", "room.toml", "-o", "a.exr", *TYPED)
    merge("spp = 99\n" + ROOM, 0)
    assert "the scene's content" in merge(ROOM.replace("[2, 0, 0]", "[2, 0, 1]"), 2)


def test_the_manuals_scene_loads():
    page = (TOP / "docs/scene-files.md").read_text()
    shutil.copy("models/chair.mtl", ".")
    text = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)[0]
    scene = rp.Scene.load(write("a.toml", re.sub(r'"\w+\.glb"', '"models/chair.obj"', text)))
    assert len(scene.objects) > 1
