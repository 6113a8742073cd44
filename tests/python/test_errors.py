"""Each mistake raises an error that names the argument, and changes nothing."""

import ast
import pickle
import re
from pathlib import Path

import numpy as np
import pytest
from support import CORNERS, FACES, FRONT, GEM, look, run_script, square

import raypool as rp

NAN = float("nan")
K = np.diag([9.0, 9, 1])
EYE = np.eye(4)
NOT_FINITE = np.diag([1, NAN, 1, 1])


def quickly(scene=GEM, /, cameras=None, **options):
    return rp.render(scene, cameras, **{"size": (2, 2), "spp": 1, "device": "reference"} | options)


@pytest.mark.parametrize(
    ("named", "mistake"),
    [
        ("vertices must have the shape (N, 3), not (4, 2)", lambda: rp.Mesh(CORNERS[:, :2], FACES)),
        ("vertices[0, 1] is nan", lambda: rp.Mesh(CORNERS * (1, NAN, 1), FACES)),
        ("vertices", lambda: rp.Mesh(CORNERS.astype(float) * 1e300, FACES)),
        ("vertices", lambda: rp.Mesh([[0, 0, 0], [1]], FACES)),
        ("vertices", lambda: rp.Mesh("mesh.obj", FACES)),
        ("faces has the index 4", lambda: rp.Mesh(CORNERS, FACES + 1)),
        ("faces has the index -1", lambda: rp.Mesh(CORNERS, [(0, 1, -1)])),
        ("faces has the index 4294967296", lambda: rp.Mesh(CORNERS, [(0, 1, 2**32)])),
        ("faces", lambda: rp.Mesh(CORNERS, [(0, 1, 2.5)])),
        ("faces", lambda: rp.Mesh(CORNERS, np.empty((0, 3)))),
        ("faces", lambda: rp.Mesh(CORNERS)),
        ("normals", lambda: square(normals=CORNERS[:3])),
        ("colors", lambda: square(colors=CORNERS)),
        ("image", lambda: rp.Texture(np.zeros((2, 2, 5)))),
        ("image", lambda: rp.Texture(np.full((2, 2), 1.5))),
        ("image", lambda: rp.Texture(np.zeros((0, 2)))),
        ("radiance", lambda: rp.Environment(-np.ones((2, 2, 3)))),
        ("roughness=2", lambda: rp.Material(metallic=1, roughness=2)),
        ("base_color", lambda: rp.Material(base_color=(1, 1))),
        ("ior", lambda: rp.Material(ior=NAN)),
        ("metallic", lambda: rp.Material(metallic=None)),
        ("alpha_mode", lambda: rp.Material(alpha_mode="clear")),
        ("normal_texture", lambda: rp.Material(normal_texture=[1, 2])),
        ("type", lambda: rp.Light("lamp")),
        ("outer_cone", lambda: rp.Light("spot", outer_cone=100)),
        ("intensity", lambda: rp.Light(intensity=-1)),
        ("eye", lambda: rp.Camera.look_at((0, NAN, 0), (0, 0, 0))),
        ("eye and target", lambda: rp.Camera.look_at((0, 0, 0), (0, 0, 0))),
        ("fov", lambda: rp.Camera.look_at((0, 0, 1), (0, 0, 0), fov=200)),
        ("K", lambda: rp.Camera.from_opencv(EYE, EYE, (8, 8))),
        ("K", lambda: rp.Camera.from_opencv(-K, EYE, (8, 8))),
        ("world_to_camera", lambda: rp.Camera.from_opencv(K, rp.transform(scale=2), (8, 8))),
        ("world_to_camera has", lambda: rp.Camera.from_opencv(K, NOT_FINITE, (8, 8))),
        ("size", lambda: rp.Camera.from_opencv(K, EYE, (8.5, 8))),
        ("distortion", lambda: rp.Camera.from_opencv(K, EYE, (8, 8), (1, 2, 3))),
        ("transform", lambda: rp.Scene().add(square(), transform=np.eye(3))),
        ("transform has", lambda: rp.Scene().add(square(), transform=NOT_FINITE)),
        ("transposed", lambda: rp.Scene().add(square(), transform=rp.transform((1, 2, 3)).T)),
        ("item", lambda: rp.Scene().add("chair.glb")),
        ("material", lambda: rp.Scene().add(square(), material="red")),
        ("another scene", lambda: rp.Scene().remove(rp.Scene().add(square()))),
        ("spp is an option of render", lambda: rp.Scene.load(GEM, spp=3)),
        ("path", lambda: rp.Asset.load("a\0b.glb")),
        ("did you mean bounces?", lambda: quickly(bounce=3)),
        ("spp: expected a whole number", lambda: quickly(spp=0)),
        ("spp", lambda: quickly(spp=True)),
        ("first_sample", lambda: quickly(first_sample=-1)),
        ("size", lambda: quickly(size=(4, 10**6))),
        ("env", lambda: quickly(env=(1, NAN, 1))),
        ("env", lambda: quickly(env=np.ones((4, 4)))),
        ("aov", lambda: quickly(aov=["deep"])),
        ("transparent", lambda: quickly(transparent="yes")),
        ("output", lambda: quickly(output="gpu")),
        ("scene", lambda: quickly(None)),
        ("cameras[1]", lambda: quickly(cameras=[FRONT, EYE])),
        ("cameras is empty", lambda: quickly(cameras=[])),
        ("azimuth chooses a camera", lambda: quickly(cameras=FRONT, azimuth=3)),
        ("seed", lambda: quickly(cameras=[FRONT], seed=[1, 2])),
        ("index 1", lambda: quickly(cameras=[FRONT])[1]),
        ("path needs a place", lambda: quickly(cameras=[FRONT]).save("one.png")),
        ("another process", lambda: pickle.dumps(rp.Scene())),
    ],
)
def test_a_mistake_is_named(named, mistake):
    with pytest.raises(rp.ArgumentError, match=re.escape(named)):
        mistake()


def test_what_was_removed_cannot_be_used(reference):
    scene = rp.Scene()
    kept, gone, lamp = scene.add(square()), scene.add(square()), scene.add(rp.Light())
    paint = gone.material
    scene.remove(gone)
    scene.remove(lamp)
    for mistake in [
        lambda: gone.transform,
        lambda: setattr(gone, "transform", EYE),
        lambda: scene.remove(gone),
        lambda: lamp.update(intensity=2),
        lambda: paint.id,
        lambda: scene.add(rp.Asset.load(GEM), material=paint),
    ]:
        with pytest.raises(rp.ArgumentError, match=r"(object|light|material) \d was removed"):
            mistake()
    assert scene.objects == [kept]
    assert look(reference, scene).object_id.all()


def test_each_kind_of_fault_has_its_class():
    with pytest.raises(rp.InputError, match=r"caf\\xe9"):
        quickly("caf\udce9.glb")
    with pytest.raises(rp.Error, match="scene 3"):  # the option, not the first argument
        quickly(GEM, scene=3)
    with pytest.raises(rp.WriteError, match="nowhere"):
        quickly().save("nowhere/picture.png")
    with pytest.raises(rp.DeviceError, match="no such card"):
        rp.Renderer("no such card")
    with rp.Renderer("reference") as closed:
        pass
    with pytest.raises(rp.Error, match="closed"):
        closed.render(GEM)


def test_output_to_cuda_without_cuda_says_so():
    said = run_script("""
import os
os.environ["CUDA_VISIBLE_DEVICES"] = ""
import raypool as rp
try:
    rp.render(rp.Scene(), size=(2, 2), output="cuda", device=0)
except rp.DeviceError as error:
    print(error)
""")
    assert "CUDA" in said


def test_a_fault_that_loading_survives_is_a_warning_of_the_caller():
    Path("bare.obj").write_text("mtllib lost.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    with pytest.warns(rp.RenderWarning, match=r"lost\.mtl") as caught:
        quickly("bare.obj")
    assert caught[0].filename == __file__


def test_the_stub_lists_what_the_module_has():
    def names_in(node):
        names = (
            getattr(item, "name", None) or item.target.id
            for item in node.body[3 * (node is stub) :]
        )
        return {name for name in names if not name.startswith("_")}

    def public(thing):
        return {name for name in vars(thing) if not name.startswith("_")}

    stub = ast.parse(Path(rp.__file__).with_name("_core.pyi").read_text())
    assert names_in(stub) == public(rp._core)
    for node in stub.body:
        if isinstance(node, ast.ClassDef):
            assert names_in(node) == public(getattr(rp._core, node.name))
