"""Files as other programs write and read them."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import trimesh
from PIL import Image
from support import CORNELL, FRONT, scene_of, square

import raypool as rp


def picture_of(renderer, path, **options):
    scene = rp.Scene.load(path, **options)
    camera = rp.Camera.look_at((2, 3, 4), (0, 0, 0), fov=40)
    return renderer.render(scene, camera, size=(24, 24), spp=2, env=(1, 1, 1)).color


def assert_alike(picture, expected):
    """Text rounds coordinates, so a ray or two may pass an edge on its other side."""
    assert expected[..., :3].std() > 0.05
    assert (np.abs(picture - expected).max(axis=2) > 1e-3).sum() <= 2


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.ply", {"encoding": "ascii"}),
        ("a.ply", {"encoding": "binary"}),
        ("a.stl", {}),
        ("a.stl", {"file_type": "stl_ascii"}),
        ("a.off", {}),
    ],
)
def test_each_format_gives_the_picture_of_the_obj(reference, name, options):
    mesh = trimesh.creation.torus(1, 0.4, 12, 6)
    if name.endswith(".ply"):
        mesh.visual.vertex_colors = np.random.default_rng(1).integers(0, 256, (72, 3), np.uint8)
        options = options | {"vertex_normal": True}
    mesh.export("a.obj", include_normals=name.endswith(".ply"))
    mesh.export(name, **options)
    assert_alike(picture_of(reference, name), picture_of(reference, "a.obj"))


def test_the_up_axis_and_the_units_undo_a_cad_export(reference):
    mesh = trimesh.creation.cone(1, 1.5, 5)
    mesh.export("a.obj")
    mesh.vertices = 1000 * mesh.vertices[:, (0, 2, 1)] * (1, -1, 1)
    mesh.export("a.stl")
    meant = picture_of(reference, "a.stl", model_up="z", units="mm")
    assert_alike(meant, picture_of(reference, "a.obj"))
    asset = rp.Asset.load(Path("a.stl"), model_up="z", units="mm")
    assert asset.info.bounds_max[2] == pytest.approx(1.5)


def pixels(path):
    with Image.open(path) as image:
        return np.asarray(image).astype(int)


def command(*words):
    quick = ["--device", "reference", "--size", "32x24", "--spp", "2"]
    line = [sys.executable, "-m", "raypool", *words, *quick]
    done = subprocess.run(line, capture_output=True, text=True, check=False)
    return done.returncode, done.stderr


def test_a_jpeg_and_a_webp_show_what_the_png_does(reference):
    scene = scene_of(square(), material=rp.Material(base_color=(0.8, 0.3, 0.1), unlit=True))
    frame = reference.render(scene, FRONT, size=(64, 32), spp=1, transparent=True, filter="box")
    shown = frame.srgb().astype(int)
    frame.save("exact.webp", quality=100)
    assert (pixels("exact.webp")[:, 16:48] == shown[:, 16:48]).all()
    frame.save("a.WEBP")
    assert (pixels("a.WEBP")[..., 3] == shown[..., 3]).all()
    assert np.abs(pixels("a.WEBP") - shown)[:, 24:40].max() <= 3
    with pytest.warns(rp.RenderWarning, match="a JPEG has no alpha"):
        frame.save("a.jpeg")
    on_white = np.where(shown[..., 3:] == 0, 255, shown[..., :3])
    assert np.abs(pixels("a.jpeg") - on_white).max() <= 2
    with pytest.raises(rp.ArgumentError, match="quality"):
        frame.save("a.webp", quality=0)


def test_depth_and_ids_in_pngs_are_exact_or_warned_of(reference):
    frame = reference.render(rp.Scene.load(CORNELL), size=(32, 24), spp=1, aov=["depth", "id"])
    frame.save("a.jpg", aov_format="png")
    assert np.abs(pixels("a.depth.png") - 1000 * frame.depth.astype(float)).max() <= 0.5
    assert (pixels("a.id.png") == frame.object_id).all()
    assert (pixels("a.material.png") == frame.material_id).all()
    assert not Path("a.exr").exists()

    scale = float(np.median(frame.depth[frame.depth > 0])) / 65535.25
    far = frame.depth > 65535.5 * scale
    with pytest.warns(rp.RenderWarning, match=f"{far.sum()} pixels have a depth outside"):
        frame.save("a.jpg", aov_format="png", depth_scale=scale)
    assert ((pixels("a.depth.png") == 0) == (far | (frame.depth == 0))).all()

    Image.new("L", (1, 1)).save("a.id.png")
    with pytest.raises(rp.Error, match="not an unedited AOV file"):
        frame.save("a.jpg", aov_format="png")


@pytest.mark.parametrize("extension", ["jpg", "webp"])
def test_a_config_file_replaces_only_an_unedited_picture(extension):
    name = Path(f"a.{extension}")
    Path("a.toml").write_text(f'output = "{name}"')
    words = ["render", CORNELL, "--config", "a.toml", "--units", "mm", "--aov", "depth,normal"]
    assert command(*words, "--aov-format", "png")[0] == 0
    status, said = command(*words, "--aov-format", "png")
    assert status == 0
    assert "a step of the depth's PNG is 1e-06 m" in said
    assert Image.open("a.depth.png").text["metresPerUnit"] == "1e-06"
    assert Path("a.exr").exists()
    Image.fromarray(pixels(name).astype(np.uint8)).save(name)
    assert "not an unedited picture" in command(*words)[1]


@pytest.mark.parametrize("extension", ["jpg", "webp"])
def test_a_batch_in_these_formats_goes_on_and_mends_its_files(extension):
    words = ["batch", CORNELL, "--turntable", "2", "--distance", "100", "--fov", "2"]
    words += ["--aov", "depth,id", "--format", extension, "--aov-format", "png", "--quality", "80"]
    assert command(*words, "-o", "whole")[0] == 0
    whole = {path.name: path.read_bytes() for path in Path("whole/cornell").iterdir()}
    assert len(whole) == 9
    cameras = json.loads(whole["transforms.json"])
    first = cameras["frames"][0]
    assert first["file_path"] == f"0000.{extension}"
    depth = pixels(f"whole/cornell/{first['depth_file_path']}") * cameras["integer_depth_scale"]
    assert cameras["integer_depth_scale"] == 0.01
    assert np.abs(depth[depth > 0] - 100).max() < 2

    assert command(*words, "-o", "parts", "--shard", "0/2")[0] == 0
    picture = Path("parts/cornell", first["file_path"])
    picture.write_bytes(picture.read_bytes()[:-9])
    assert command(*words, "-o", "parts")[0] == 0
    assert {path.name: path.read_bytes() for path in picture.parent.iterdir()} == whole
    assert "--quality is 50" in command(*words[:-1], "50", "-o", "parts")[1]
