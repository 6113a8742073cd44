"""Cameras, and what a render gives."""

import gc
import io
import pickle
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support import CORNELL, FRONT, look, scene_of, square

import raypool as rp


def test_many_cameras_give_one_array_that_outlives_the_renderer():
    scene = rp.Scene.load(CORNELL)
    cameras = [rp.Camera.look_at((x, 1, 3.9), (0, 1, 0)) for x in (0, 0.5, 0)]
    options = {"size": (16, 9), "spp": 4}
    renderer = rp.Renderer()
    frames = renderer.render(scene, cameras, seed=5, **options)
    alone = [renderer.render(scene, one, seed=5 + i, **options) for i, one in enumerate(cameras)]
    alike = renderer.render(scene, cameras, seed=[5, 5, 5], **options).color
    assert renderer.render(scene, cameras[:1], **options).color.shape == (1, 9, 16, 4)
    color = frames.color
    assert frames.cameras == cameras
    assert (frames.stats.spp, frames.stats.paths) == (4, 3 * 16 * 9 * 4)
    del renderer, frames, scene
    gc.collect()

    assert (color.shape, color.dtype) == ((3, 9, 16, 4), np.float32)
    np.testing.assert_array_equal(color, [frame.color for frame in alone])
    np.testing.assert_array_equal(alike[0], alike[2])
    assert not np.array_equal(color[0], color[2])


def test_pictures_past_one_group_keep_their_places(reference):
    cameras = [rp.Camera((0, 0, z), (0, 0, 0), orthographic_height=1) for z in range(1, 6)]
    seen = []
    frames = reference.render(
        square(), cameras, size=(160, 160), spp=1, bounces=0, aov="depth", progress=seen.append
    )
    np.testing.assert_allclose(frames.depth.reshape(5, -1).T, [[1, 2, 3, 4, 5]] * 160**2, 1e-6)
    assert [step.share for step in seen] == sorted(step.share for step in seen)
    assert seen[-1].share == 1


@pytest.mark.parametrize("distortion", [None, (-0.2, 0.05, 0.01, -0.02)])
def test_a_calibrated_camera_projects_as_opencv_does(reference, distortion):
    k = np.array([[50, 0, 20.0], [0, 60, 25.5], [0, 0, 1]])
    pose = rp.transform((0.1, -0.2, 3), (160, 20, 10))
    camera = rp.Camera.from_opencv(k, pose, size=(48, 40), distortion=distortion)
    np.testing.assert_allclose(camera.world_to_camera, pose, atol=1e-12)
    np.testing.assert_allclose(camera.intrinsic_matrix((48, 40)), k)

    point = np.array([0.8, 0.5, 0])
    in_camera = pose[:3] @ (*point, 1)
    x, y = in_camera[:2] / in_camera[2]
    k1, k2, p1, p2 = distortion or (0, 0, 0, 0)
    r2 = x * x + y * y
    radial = 1 + k1 * r2 + k2 * r2 * r2
    expected = k[:2] @ (
        x * radial + 2 * p1 * x * y + p2 * (r2 + 2 * x * x),
        y * radial + p1 * (r2 + 2 * y * y) + 2 * p2 * x * y,
        1,
    )
    spot = scene_of(square(), transform=rp.transform(point, scale=0.08))
    alpha = reference.render(spot, camera, spp=32, bounces=0, transparent=True).color[..., 3]
    assert alpha.shape == (40, 48)
    centre = (np.indices(alpha.shape) * alpha).sum((1, 2))[::-1] / alpha.sum()
    np.testing.assert_allclose(centre, expected, atol=0.15)  # half a pixel would be a wrong origin


def test_any_camera_can_be_told_in_opencvs_terms(reference):
    camera = rp.Camera.look_at((1, 2, 3), (0, 0, 0), fov=50)
    twin = rp.Camera.from_opencv(camera.intrinsic_matrix((12, 8)), camera.world_to_camera, (12, 8))
    np.testing.assert_allclose(twin.intrinsic_matrix((30, 16)), camera.intrinsic_matrix((30, 16)))
    depth = reference.render(square(), [camera, twin], size=(12, 8), spp=1, aov="depth").depth
    assert depth.any()
    np.testing.assert_allclose(depth[0], depth[1], 1e-6)


def test_frames_are_shown_saved_and_pickled(reference):
    frames = reference.render(square(), [FRONT] * 3, size=(5, 4), spp=1, aov=["id"])
    shown = frames.srgb()
    assert (shown.shape, shown.dtype, frames.object_id.dtype) == ((3, 4, 5, 4), "uint8", "uint32")
    sheet = np.array(Image.open(io.BytesIO(frames._repr_png_())))
    np.testing.assert_array_equal(sheet[4:, :5], shown[2])
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(frames))[-1].srgb(), shown[2])
    frames.save("view-{:02}.png")
    np.testing.assert_array_equal(Image.open("view-01.png"), shown[1])
    assert len(list(Path().glob("view-*.exr"))) == 3
    assert not hasattr(frames, "depth")


def test_budgets_end_a_render(reference, vulkan, capsys):
    assert look(reference, square(), spp=None, time=0.05, progress=True).stats.spp > 1
    assert "100%" in capsys.readouterr().err
    with pytest.warns(rp.RenderWarning, match="above the noise level; allow more spp or time"):
        assert vulkan.render(CORNELL, size=(16, 9), spp=4, noise=0.001).stats.unfinished_pixels > 0
