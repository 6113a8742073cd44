"""A whole mask must be what the id channel shows of that object alone."""

import dataclasses
import pickle

import numpy as np
import pytest
from support import CORNERS, FRONT, GEM, UVS, box, scene_of, square

import raypool as rp

SIZE = WIDTH, HEIGHT = 64, 48
IDS = {"spp": 1, "bounces": 0, "env": (1, 1, 1), "aov": ["id", "depth"]}
POSE = rp.Camera((0.3, 1.2, 3), (0, 0.3, 0)).world_to_camera
K = [[70, 0.4, 30.2], [0, 68, 25.1], [0, 0, 1]]
WIDE = [[14, 0, 30.2], [0, 14, 25.1], [0, 0, 1]]
CAMERAS = {
    "pinhole": rp.Camera.from_opencv(K, POSE, SIZE),
    "near": rp.Camera.from_opencv(K, POSE, SIZE, near=3),
    "barrel": rp.Camera.from_opencv(K, POSE, SIZE, (-0.25, 0.05, 0.01, -0.02)),
    "pincushion": rp.Camera.from_opencv(K, POSE, SIZE, (0.4, 0.1, 0, 0), near=2.9),
    "fisheye": rp.Camera.from_opencv(WIDE, POSE, SIZE, (-0.01, 0, 0, 0), fisheye=True, near=2),
    "orthographic": rp.Camera((0.3, 1.2, 3), (0, 0.3, 0), orthographic_height=2.2),
}


def clutter():
    """Objects that hide each other, leave the frame, and reach behind the camera."""
    scene = rp.Scene()
    holes = np.full((4, 4, 4), 255, np.uint8)
    holes[::2, ::2, 3] = 0
    cut_out = rp.Material(base_color_texture=holes, alpha_mode="mask")
    one_sided = rp.Material(double_sided=False)
    for name, mesh, place, material in [
        ("floor", square(), ((0, 0, 0), (-90, 0, 0), 9), None),
        ("behind", box(), ((0.1, 0.4, -1), (0, 20, 0), (0.9, 0.8, 0.5)), None),
        ("cut-out", square(uvs=UVS), ((-0.3, 0.6, 0.1), (0, 50, 10), 0.55), cut_out),
        ("cut off", box(), ((1.3, 0.5, 0.3), (10, 40, 0), 0.7), None),
        ("mirrored", square(), ((0.5, 0.7, 0.3), (0, -20, 5), (-0.2, 0.3, 1)), one_sided),
        ("turned away", square(), ((0, 0.5, 1), (0, 180, 0), 0.3), one_sided),
        ("outside", box(), ((-2.4, 0.5, 0), (0, 0, 0), 0.4), None),
    ]:
        scene.add(mesh, transform=rp.transform(*place), material=material, name=name)
    return scene


def under_a_sheet():
    """Depth cannot tell the card from the sheet that covers most of it."""
    scene = rp.Scene()
    scene.add(square(), transform=rp.transform((0, 0.3, 0), (0, 0, 20), (0.8, 0.1, 1)))
    scene.add(square(), transform=rp.transform((0.4, 0.3, 1e-4), scale=0.7))
    return scene


def alone(renderer, scene, id, camera):
    """Its pixels in a picture three times as wide and high, with the frame in the middle."""
    scene = scene.copy()
    for other in scene.objects:
        other.visible = other.id == id
    if k := camera.intrinsics:
        wider = k._replace(width=3 * WIDTH, height=3 * HEIGHT, cx=k.cx + WIDTH, cy=k.cy + HEIGHT)
        camera = dataclasses.replace(camera, intrinsics=wider)
    else:
        camera = dataclasses.replace(camera, orthographic_height=3 * camera.orthographic_height)
    return renderer.render(scene, camera, size=(3 * WIDTH, 3 * HEIGHT), **IDS).object_id == id


def box_of(mask, x=0, y=0):
    rows, columns = np.nonzero(mask)
    if not rows.size:
        return 0, 0, 0, 0
    return columns.min() + x, rows.min() + y, np.ptp(columns) + 1, np.ptp(rows) + 1


def outline(mask):
    return np.sum(mask[1:] != mask[:-1]) + np.sum(mask[:, 1:] != mask[:, :-1])


@pytest.mark.parametrize("lens", ["pinhole", "orthographic"])
def test_a_whole_mask_keeps_its_rim_under_a_thin_cover(reference, lens):
    scene = under_a_sheet()
    card, _ = reference.render(scene, CAMERAS[lens], size=SIZE, **IDS).labels()
    assert card.whole_pixels == alone(reference, scene, card.id, CAMERAS[lens]).sum()
    assert 0 < card.visible_fraction < 0.5


@pytest.mark.parametrize("lens", CAMERAS)
def test_a_whole_mask_is_the_object_rendered_alone(reference, lens):
    scene, camera = clutter(), CAMERAS[lens]
    frame = reference.render(scene, camera, size=SIZE, **IDS)
    labels = frame.labels()
    assert [label.name for label in labels] == [one.name for one in scene.objects]
    for label in labels:
        assert np.array_equal(label.visible_mask, frame.object_id == label.id)
        assert label.visible_box == box_of(label.visible_mask)
        whole = alone(reference, scene, label.id, camera)
        framed = whole[HEIGHT:-HEIGHT, WIDTH:-WIDTH]
        # A bent edge is followed to 0.02 pixels, or outside the frame to 0.25. So at most that
        # share of an outline falls otherwise.
        bends = any(camera.distortion)
        assert np.sum(label.whole_mask != framed) <= bends * 0.02 * outline(framed), label.name
        assert abs(label.whole_pixels - whole.sum()) <= bends * 0.25 * outline(whole), label.name
        assert np.allclose(label.whole_box, box_of(whole, -WIDTH, -HEIGHT), atol=bends), label.name
        assert label.visible_fraction == label.visible_pixels / max(label.whole_pixels, 1)
    assert 0 < labels[0].visible_fraction < 1
    assert labels[5].whole_pixels == 0


def test_what_nothing_hides_is_exactly_visible(reference):
    """Even where it stands on a table, and where its edges run through pixels' centres."""
    random = np.random.default_rng(0)
    scene = scene_of(square(), transform=rp.transform(rotation=(-90, 0, 0), scale=5))
    cube = scene.add(box())
    for _ in range(8):
        cube.transform = rp.transform((0, 0.3, 0), (0, random.uniform(0, 90), 0), 0.6)
        frames = reference.render(scene, [CAMERAS["barrel"], CAMERAS["pinhole"]], **IDS)
        assert [frame.labels()[1].visible_fraction for frame in frames] == [1, 1]
    scene = scene_of(rp.Mesh(CORNERS * 0.625, [(0, 1, 2), (0, 2, 3)]))
    scene.add(square(), transform=rp.transform((0, 0, -1)))
    front, back = reference.render(scene, FRONT, size=(8, 8), **IDS).labels()
    assert front.visible_fraction == 1
    assert (back.whole_pixels, back.visible_pixels) == (64, 64 - front.visible_pixels)


def test_a_decal_hides_its_wall(reference):
    scene = scene_of(square(), transform=rp.transform((1, 0, 0)), name="wall", category="room")
    scene.add(square(), transform=rp.transform((0.5, 0, 0), scale=0.25))
    wall, decal = pickle.loads(
        pickle.dumps(reference.render(scene, FRONT, size=(8, 8), **IDS).labels())
    )
    assert (wall.category, decal.category) == ("room", "object")
    assert (wall.visible_fraction, decal.visible_fraction) == (28 / 64, 1)
    assert (wall.visible_box, wall.whole_box) == ((4, 0, 4, 8), (4, 0, 8, 8))
    assert wall.object_to_camera @ (0, 1, 0, 1) == pytest.approx((1, -1, 3, 1))


def test_labels_are_of_the_pose_that_was_rendered(reference):
    scene = rp.Scene.load(GEM)
    frames = reference.render(scene, frames=(0, 2), fps=2, size=SIZE, **IDS)
    scene.remove(scene.objects[0])
    poses = set()
    for frame in frames:
        label = frame.labels()[0]
        assert label.visible_fraction == 1
        poses.add(label.object_to_world.tobytes())
    assert len(poses) > 1


def test_a_missing_channel_is_named(reference):
    frame = reference.render(square(), FRONT, size=(2, 2), spp=1, aov="id")
    with pytest.raises(rp.Error, match=r'aov=\["depth", "id"\]'):
        frame.labels()
