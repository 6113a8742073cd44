"""Resting, overlaps and rays, against closed forms and brute force."""

from pathlib import Path

import numpy as np
import pytest
from support import CORNELL, GEM, box, square

import raypool as rp

LYING = (-90, 0, 0)  # turns the square to face up


def ball(rings=8, inwards=False, half=False):
    """Of radius 1, with a ring of vertices on its equator. Half of it is an open bowl."""
    down, around = np.meshgrid(
        np.linspace(np.pi / 2 if half else 0, np.pi, rings + 1),
        np.linspace(0, 2 * np.pi, 2 * rings + 1),
        indexing="ij",
    )
    points = np.stack([np.sin(down) * np.sin(around), np.cos(down), np.sin(down) * np.cos(around)])
    at = np.arange(down.size).reshape(down.shape)
    a, b, c, d = at[:-1, :-1], at[1:, :-1], at[1:, 1:], at[:-1, 1:]
    faces = np.stack([a, b, c, a, c, d], -1).reshape(-1, 3)
    return rp.Mesh(points.reshape(3, -1).T.round(7), faces[:, ::-1] if inwards else faces)


def put(scene, mesh, position=(0, 0, 0), rotation=(0, 0, 0), scale=1):
    return scene.add(mesh, transform=rp.transform(position, rotation, scale))


def height(item):
    return item.transform[1, 3]


def soup(random, count):
    return random.uniform(-0.5, 0.5, (count, 1, 3)) + random.uniform(-0.3, 0.3, (count, 3, 3))


def mesh_of(triangles):
    return rp.Mesh(triangles.reshape(-1, 3), np.arange(triangles.size // 3).reshape(-1, 3))


def placed(triangles, item):
    matrix = item.transform
    return triangles.astype(np.float32) @ matrix[:3, :3].T + matrix[:3, 3]


def solve(first, second, third, offset):
    """The weights with which three broadcast arrays of vectors add up to a fourth."""
    *columns, offset = np.broadcast_arrays(first, second, third, offset)
    return np.moveaxis(np.linalg.solve(np.stack(columns, -1), offset[..., None])[..., 0], -1, 0)


def nearest_hits(origins, directions, triangles):
    a, b, c = triangles.transpose(1, 0, 2)
    u, v, t = solve(b - a, c - a, -directions[:, None], origins[:, None] - a)
    return np.where((u >= 0) & (v >= 0) & (u + v <= 1) & (t > 0), t, np.inf).min(1)


def brute_fall(upper, lower):
    """Two sets of triangles first meet corner to face, or edge to edge."""
    down = np.array([[0.0, -1, 0]])
    p, q = upper.reshape(-1, 3), lower.reshape(-1, 3)
    dp, dq = (np.roll(one, 1, 1).reshape(-1, 3) - one.reshape(-1, 3) for one in (upper, lower))
    s, r, t = solve(dp[:, None], -dq, down, q - p[:, None])
    edges = np.where((s >= 0) & (s <= 1) & (r >= 0) & (r <= 1), t, np.inf)
    return min(nearest_hits(p, down, lower).min(), nearest_hits(q, -down, upper).min(), edges.min())


def test_an_object_falls_as_far_as_brute_force_says():
    random = np.random.default_rng(1)
    for _ in range(20):
        scene, upper, lower = rp.Scene(), soup(random, 25), soup(random, 25)
        below = put(scene, mesh_of(lower), (0, 0, 0), random.uniform(0, 360, 3), (1, -0.7, 1.5))
        above = put(scene, mesh_of(upper), (0.2, 6, 0), random.uniform(0, 360, 3))
        expected = brute_fall(placed(upper, above), placed(lower, below))
        assert scene.rest(above) == (pytest.approx(expected, abs=1e-9), below)
        assert not scene.overlap(above, below)
        assert scene.rest(above).fall == pytest.approx(0, abs=1e-9)
        above.transform = rp.transform((0, -1e-3, 0)) @ above.transform
        assert scene.overlaps(below) == [above]


def test_an_object_rests_on_the_mesh_and_not_on_its_box():
    scene = rp.Scene()
    bowl = put(scene, ball(32, half=True))
    marble = put(scene, ball(), (0, 3, 0), scale=0.1)
    assert scene.rest(marble).support == bowl
    assert height(marble) == pytest.approx(-0.9, abs=1e-6)

    ridge = put(scene, box(), (5, 0, 0), (45, 0, 0))
    across = put(scene, box(), (5, 9, 0), (0, 0, 45))
    assert scene.rest(across).support == ridge
    assert height(across) == pytest.approx(np.sqrt(2))
    np.testing.assert_allclose(across.bounds[:, 1], np.sqrt(0.5) * np.array([1, 3]))


def test_boxes_stack_and_slide_past_each_other():
    scene = rp.Scene()
    first, second, beside = (put(scene, box(), (x, y, 0)) for x, y in ((0, 3), (0, 9), (1, 9)))
    assert scene.rest(first) is None
    assert height(first) == 3
    assert scene.rest(first, floor=-1) == (3.5, None)
    assert scene.rest(second, floor=-1).support == first
    assert scene.rest(beside, floor=-1).support is None
    assert [height(one) for one in (first, second, beside)] == [-0.5, 0.5, -0.5]
    assert scene.overlaps(first) == []
    first.visible = False
    assert scene.rest(second, floor=-1) == (1, None)


def test_what_starts_sunk_is_lifted_but_not_through_a_ceiling():
    scene = rp.Scene()
    ground = put(scene, square(), rotation=LYING, scale=9)
    put(scene, square(), (0, 5, 0), LYING, 9)
    sunk = put(scene, ball())
    assert scene.overlap(sunk, ground)
    assert scene.rest(sunk) == (pytest.approx(-1), ground)
    plinth = put(scene, box(), (4, 1, 0), scale=2)
    small = put(scene, box(), (4, 0, 0), scale=0.2)
    assert scene.rest(small) == (pytest.approx(-2.1), plinth)
    assert scene.rest(put(scene, box(), (20, -7, 0)), floor=0) == (-7.5, None)


@pytest.mark.parametrize(
    ("position", "scale", "expected"),
    [
        ((0, 0, 0), 1, True),
        ((0.5, 0, 0), 1, True),
        ((0.999, 0.2, 0), 1, True),
        ((0, 0.1, 0), 0.2, True),
        ((0, -0.4, 0), 0.2, True),
        ((0, 0, 0), -3, True),
        ((1, 0, 0), 1, False),
        ((1, 1, 1), 1, False),
        ((0.3, 0.6, 0), 0.2, False),
        ((0, 0, 1.001), 1, False),
    ],
)
@pytest.mark.parametrize("frame", [np.eye(4), rp.transform((5e6, 3, -4e5), (10, 70, 130))])
def test_boxes_overlap_if_they_share_some_volume(position, scale, expected, frame):
    scene = rp.Scene()
    first = scene.add(box(), transform=frame)
    second = scene.add(box(), transform=frame @ rp.transform(position, scale=scale))
    assert scene.overlap(first, second) == scene.overlap(second, first) == expected


def test_a_room_and_a_bowl_are_hollow():
    scene = rp.Scene()
    put(scene, ball(inwards=True), scale=3)
    put(scene, ball(half=True))
    assert scene.overlaps(put(scene, box(), (0, -0.4, 0), scale=0.2)) == []


@pytest.mark.parametrize(("still", "dropped"), [(0.5, 0.1), (0.1, 0.5)])
def test_a_body_does_not_rest_inside_or_around_another(still, dropped):
    scene = rp.Scene()
    lower = put(scene, box(), (0, 0.3, 0), scale=still)
    upper = put(scene, box(), (0, 0.3, 0), scale=dropped)
    assert scene.rest(upper, floor=0).support == lower
    assert upper.bounds[0, 1] == pytest.approx(0.3 + still / 2)


def test_the_nodes_of_a_normalized_scene_rest_in_the_world():
    rp.Scene.load(CORNELL).save("room.toml")
    with Path("room.toml").open("a") as file:
        file.write(f"[[object]]\nfile = '{GEM}'\nposition = [40, 0, 0]\nparts = true\n")
    scene = rp.Scene.load("room.toml", normalize="cube")
    node = scene.objects[-2]
    scene.rest(node, floor=-2)
    assert node.bounds[0, 1] == pytest.approx(-2)


def test_rays_hit_what_brute_force_finds():
    random = np.random.default_rng(2)
    scene, triangles = rp.Scene(), soup(random, 40)
    mesh = mesh_of(triangles)
    items = [
        put(scene, mesh, random.uniform(-1, 1, 3), random.uniform(0, 360, 3), (1, 2, -0.5))
        for _ in range(4)
    ]
    origins, directions = random.uniform(-1, 1, (300, 3)), random.normal(size=(300, 3))
    units = directions / np.linalg.norm(directions, axis=1, keepdims=True)
    each = np.stack([nearest_hits(origins, units, placed(triangles, one)) for one in items])
    hits = scene.cast_rays(origins, directions)
    assert 50 < hits.hit.sum() < 250
    np.testing.assert_allclose(hits.distance, each.min(0), rtol=1e-9)
    np.testing.assert_array_equal(hits.object_id, (each.argmin(0) + 1) * hits.hit)
    few = scene.cast_rays(origins[:9], directions[:9], ignore=items[0], max_distance=0.8)
    near = each[1:, :9].min(0)
    np.testing.assert_allclose(few.distance, np.where(near < 0.8, near, np.inf), rtol=1e-9)


def test_rays_tell_what_the_camera_sees(reference):
    scene = rp.Scene.load(CORNELL)
    low, high = np.array(scene.info.bounds_min), np.array(scene.info.bounds_max)
    eye, side = (low + high) / 2 + (0, 0, 0.45 * (high - low)[2]), 0.9 * (high - low)[1]
    put(scene, box(), (low + high) / 2, scale=0.37 * (high - low))
    camera = rp.Camera(eye, eye - (0, 0, 1), orthographic_height=side)
    frame = reference.render(scene, camera, size=(7, 7), spp=1, bounces=0, aov=["id", "depth"])
    x, y = np.meshgrid(*[np.linspace(-3, 3, 7) * side / 7] * 2)
    hits = scene.cast_rays(eye + np.stack([x, -y, 0 * x], -1), (0, 0, -2))
    assert len(np.unique(hits.material_id)) > 1
    np.testing.assert_array_equal(hits.object_id, frame.object_id)
    np.testing.assert_array_equal(hits.material_id, frame.material_id)
    np.testing.assert_allclose(hits.distance, frame.depth, rtol=1e-4)
    np.testing.assert_allclose(hits.position[..., 2], eye[2] - hits.distance)
    seen = scene.object(hits.object_id[3, 3])
    assert seen.nodes[hits.node[3, 3]] == seen.name


def test_no_ray_slips_through_an_edge_and_normals_face_the_ray():
    scene = rp.Scene()
    put(scene, square(), scale=(2, 2, 0))
    starts = [(0, 0, 1), (2, 2, 1), (-2, 0, 1), (0, 2, 1), (1, 1, -1), (3, 0, 1)]
    hits = scene.cast_rays(starts, [(0, 0, -z) for _, _, z in starts])
    np.testing.assert_allclose(hits.distance, [1, 1, 1, 1, 1, np.inf])
    np.testing.assert_allclose(hits.normal[:, 2], [1, 1, 1, 1, -1, np.nan])
    assert not scene.cast_rays(hits.position[0], (0, 1, 1)).hit
    assert rp.Scene().cast_rays(np.zeros((40, 3)), (0, 1, 0)).hit.sum() == 0


def test_mistakes_are_named():
    scene = rp.Scene()
    item = scene.add(box())
    for mistake, words in [
        (lambda: scene.cast_rays((0, 0, 0), (0, 0, 0)), "ray 0 needs"),
        (lambda: scene.cast_rays([(0, 0, 0), (0, np.nan, 0)], (0, 1, 0)), "ray 1 needs"),
        (lambda: scene.cast_rays((0, 0), (0, 1, 0)), "origins and directions"),
        (lambda: scene.rest(item, floor=1e30), "the floor"),
        (lambda: scene.overlap(item, 3), "second"),
        (lambda: rp.Scene().rest(item), "another scene"),
    ]:
        with pytest.raises(rp.ArgumentError, match=words):
            mistake()
