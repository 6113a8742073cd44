"""The AOVs position, roughness, metallic and flow."""

import base64
import json
from pathlib import Path

import numpy as np
import pytest
from support import CORNERS, FACES, FRONT, UVS, command, scene_of, square

import raypool as rp

# One set of settings, so that the device compiles few kernels.
ALL = {
    "aov": ["basecolor", "depth", "id", "position", "roughness", "metallic", "flow"],
    "size": (48, 48),
    "spp": 16,
    "bounces": 0,
    "filter": "box",
    "env": (0, 0, 0),
}
PIXELS = np.stack(np.meshgrid(np.arange(48.0), np.arange(48.0)), axis=-1)


@pytest.fixture(params=["reference", "vulkan"])
def renderer(request):
    return request.getfixturevalue(request.param)


def moved(x, y, z):
    matrix = np.eye(4)
    matrix[:3, 3] = x, y, z
    return matrix


def write_flag():
    """A square whose colour names each point. In a second, one bone takes its right edge away."""
    arrays = [
        (CORNERS, "VEC3"),
        ((CORNERS + 1) / 2, "VEC3"),
        (np.uint16([(x > 0, 0, 0, 0) for x in CORNERS[:, 0]]), "VEC4"),
        (np.float32([(1, 0, 0, 0)] * 4), "VEC4"),
        (FACES.ravel(), "SCALAR"),
        (np.float32([0, 1]), "SCALAR"),
        (np.float32([(0, 0, 0), (-0.8, 0.5, 0.6)]), "VEC3"),
    ]
    types = {"float32": 5126, "uint16": 5123, "uint32": 5125}
    prefix = "data:application/octet-stream;base64,"
    attributes = {"POSITION": 0, "COLOR_0": 1, "JOINTS_0": 2, "WEIGHTS_0": 3}
    document = {
        "asset": {"version": "2.0"},
        "buffers": [
            {"byteLength": values.nbytes, "uri": prefix + base64.b64encode(values).decode()}
            for values, _ in arrays
        ],
        "bufferViews": [
            {"buffer": i, "byteLength": one.nbytes} for i, (one, _) in enumerate(arrays)
        ],
        "accessors": [
            {
                "bufferView": i,
                "componentType": types[one.dtype.name],
                "count": len(one),
                "type": kind,
            }
            for i, (one, kind) in enumerate(arrays)
        ],
        "meshes": [{"primitives": [{"attributes": attributes, "indices": 4}]}],
        "nodes": [{"mesh": 0, "skin": 0}, {}, {}],
        "skins": [{"joints": [1, 2]}],
        "scenes": [{"nodes": [0, 1, 2]}],
        "animations": [
            {
                "samplers": [{"input": 5, "output": 6}],
                "channels": [{"sampler": 0, "target": {"node": 2, "path": "translation"}}],
            }
        ],
    }
    Path("flag.gltf").write_text(json.dumps(document))


def assert_warps(colour, flow, seen, later_colour, later_seen):
    """Each pixel finds its own colour where its flow leads, which it does not where it is."""
    place = PIXELS + flow
    x, y = np.clip(np.floor(place).astype(int), 0, 46).transpose(2, 0, 1)
    right, down = (place - np.stack([x, y], axis=-1)).transpose(2, 0, 1)[..., None]
    found = (1 - down) * ((1 - right) * later_colour[y, x] + right * later_colour[y, x + 1])
    found += down * ((1 - right) * later_colour[y + 1, x] + right * later_colour[y + 1, x + 1])
    inside = inner(seen) & inner(inner(later_seen))[y, x]
    assert inside.sum() > 200
    # The colour changes by about 1/30 across a pixel, and 16 random samples stray by a 14th.
    assert np.abs(found - colour)[inside].mean() < 0.004
    assert np.abs(later_colour - colour)[inside].mean() > 0.02


def inner(mask):
    shifts = [(dy, dx) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]
    return np.all([np.roll(mask, shift, axis=(0, 1)) for shift in shifts], axis=0)


def test_position_roughness_and_metallic_are_the_surfaces(renderer):
    texels = np.uint8([[(0, 255, 0), (0, 102, 255)]])
    texture = rp.TextureMap(texels, nearest=True)
    material = rp.Material(roughness=0.5, metallic=0.75, metallic_roughness_texture=texture)
    scene = scene_of(square(uvs=UVS), material=material, transform=moved(100, 0, -1))
    camera = rp.Camera((100, 0, 3), (100, 0, 0), orthographic_height=4)
    frame = renderer.render(scene, camera, **ALL)

    seen = frame.object_id > 0
    assert seen.sum() == 24 * 24
    x, y = ((PIXELS + 0.5 - 24) / 12).transpose(2, 0, 1)
    expected = np.stack([100 + x, -y, np.full_like(x, -1)], axis=-1) * seen[..., None]
    np.testing.assert_allclose(frame.position, expected, atol=2e-5)
    np.testing.assert_allclose(frame.roughness, seen * np.where(x < 0, 0.5, 0.2), atol=1e-5)
    np.testing.assert_allclose(frame.metallic, seen * np.where(x < 0, 0, 0.75), atol=1e-5)
    assert not frame.flow.any()


def test_flow_follows_a_skinned_mesh(renderer):
    write_flag()
    camera = rp.Camera.look_at((0.3, 0.2, 4), (0, 0, 0), fov=45)
    now, later = (renderer.render("flag.gltf", camera, at=t, fps=4, **ALL) for t in (0.5, 0.75))
    assert_warps(now.basecolor, now.flow, now.depth > 0, later.basecolor, later.depth > 0)


def test_flow_leads_to_an_edited_scene(reference):
    scene = rp.Scene()
    left, right = (scene.add(square(), transform=moved(x, 0, 0)) for x in (-1, 1))
    before = scene.copy()
    right.transform = moved(1.5, -0.25, 0)
    scene.remove(left)
    flow = reference.render(before, FRONT, next_scene=scene, **ALL).flow
    np.testing.assert_allclose(flow[:, 24:], np.broadcast_to((12, 6), (48, 24, 2)), atol=1e-4)
    assert not flow[:, :24].any()


@pytest.mark.parametrize("fisheye", [False, True])
def test_flow_leads_to_the_next_camera_through_its_lens(reference, fisheye):
    scene = scene_of(square(colors=(CORNERS + 1) / 2))
    matrix = [(50, 2, 22), (0, 55, 25), (0, 0, 1)]
    cameras = [
        rp.Camera.from_opencv(
            matrix,
            np.diag([1.0, -1, -1, 1]) @ moved(x, y, -z),
            size=(48, 48),
            distortion=(-0.3, 0.1, 0.02, -0.03),
            fisheye=fisheye,
        )
        for x, y, z in [(0, 0, 3), (0.3, -0.2, 3.3)]
    ]
    first, second = reference.render(scene, cameras, **ALL)
    for one, other in (first, second), (second, first):
        assert_warps(one.basecolor, one.flow, one.depth > 0, other.basecolor, other.depth > 0)


@pytest.mark.parametrize("rig", ["--frames 2:3 --fps 4 --azimuth 10", "--turntable 16 --at 0.5"])
def test_a_batchs_flow_leads_to_its_next_picture(rig):
    write_flag()
    options = (
        "--size 48x48 --spp 16 --bounces 0 --filter box --env 0,0,0 --device reference --quiet"
    )
    aovs = "--aov basecolor,depth,flow --aov-format npy"
    command("batch", "flag.gltf", "-o", "out", *f"{rig} {options} {aovs}".split())
    load = lambda number, aov: np.load(f"out/flag/{number:04}.{aov}.npy")  # noqa: E731
    now, later = ((load(i, "basecolor"), load(i, "depth") > 0) for i in (0, 1))
    assert_warps(now[0], load(0, "flow"), now[1], *later)
