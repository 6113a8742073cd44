"""Never edit this file: see ../README.md. It writes to the current folder."""

import json
import pickle
import shutil
from pathlib import Path

import numpy as np

import raypool as rp

HERE = Path(__file__).parent

# The view of cards.toml, whose comment says what it shows. K and POSE are the same camera.
FRONT = rp.Camera.look_at((0, 0, 2), (0, 0, 0), fov=90)
K = [[4, 0, 7.5], [0, 4, 3.5], [0, 0, 1]]
POSE = [[1, 0, 0, 0], [0, -1, 0, 0], [0, 0, -1, 2], [0, 0, 0, 1]]
OPTIONS = {"size": (16, 8), "spp": 2, "filter": "box", "env": (0, 0, 0), "aov": ["depth", "id"]}
IDS = np.zeros((8, 16), int)
IDS[2:6, 6:8], IDS[2:6, 8:12] = 1, 2


def near(found, expected):
    np.testing.assert_allclose(found, expected, rtol=0, atol=1e-4)


def raises(error, call, *arguments, **options):
    try:
        call(*arguments, **options)
    except error as raised:
        return isinstance(raised, rp.Error)
    return False


def render_a_file():
    aovs = ["basecolor", "normal", "depth", "id", "position", "roughness", "metallic", "guides"]
    frame = rp.render(HERE / "cards.toml", spp=2, aov=aovs, exposure=1, tonemap="none")
    assert frame.color.shape == (8, 16, 4) and frame.color.dtype == np.float32
    assert frame.object_id.dtype == frame.material_id.dtype == np.uint32
    near(frame.object_id, IDS)
    near(frame.color[..., 0], np.choose(IDS, [0, 0.5, 0.25]))
    near(frame.depth, np.choose(IDS, [0, 2, 1]))
    near(frame.basecolor[3, 10], (0.2, 0.4, 0.6))
    near([frame.normal[3, 10], frame.position[3, 10]], [(0, 0, 1), (0.625, 0.125, 1)])
    near([frame.roughness[3, 10], frame.metallic[3, 10]], [0.3, 1])
    assert frame.guide_albedo.shape == frame.guide_normal.shape == (8, 16, 3)
    assert frame.srgb().dtype == np.uint8 and frame.srgb()[3, 6].tolist() == [255] * 4
    frame.save("cards.webp", quality=100, aov_format="png", depth_scale=0.001)
    assert Path("cards.webp").exists() and Path("cards.depth.png").exists()


def build_and_edit(renderer):
    scene = rp.Scene()
    asset = rp.Asset.load(HERE / "card.ply", model_up="z", units="mm")
    near(asset.info.bounds_min, (-1, -1, 0))
    matte = rp.Material(base_color=(0.5, 0.5, 0.5), specular=0)
    card = scene.add(asset, material=matte, name="card")
    sun = scene.add(rp.Light("sun", position=(0, 0, 1), target=(0, 0, 0), intensity=np.pi))
    near(renderer.render(scene, FRONT, **OPTIONS).color[3, 6, :3], 0.5)
    sun.intensity = 2 * np.pi
    near(renderer.render(scene, FRONT, **OPTIONS).color[3, 6, :3], 1)

    later = scene.copy()
    later.find("card")[0].transform = rp.transform((1, 0, 0)) @ card.transform
    frame = renderer.render(scene, FRONT, next_scene=later, **OPTIONS | {"aov": ["flow"]})
    near(frame.flow[3, 6], (2, 0))

    corners = [(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)]
    mesh = rp.Mesh(corners, [(0, 1, 2), (0, 2, 3)], uvs=[(0, 1), (1, 1), (1, 0), (0, 0)])
    halves = rp.TextureMap(rp.Texture(np.array([[0, 255]], np.uint8)), nearest=True)
    tile = scene.add(mesh, material=rp.Material(base_color_texture=halves, unlit=True))
    card.visible = False
    frame = renderer.render(scene, FRONT, **OPTIONS | {"env": np.full((2, 4, 3), 0.25)})
    near(frame.color[3, 5:11, 0], (0.25, 0, 0, 1, 1, 0.25))
    assert frame.object_id[3, 6] == tile.id == 2
    scene.remove(tile)
    assert [item.id for item in scene.objects] == [card.id] and len(scene.lights) == 1


def place_things():
    scene = rp.Scene.load(HERE / "cards.toml")
    back, front = scene.object(1), scene.object(2)
    hits = scene.cast_rays([(0.25, 0.1, 3), (-0.5, 0.1, 3), (5, 0, 3)], (0, 0, -1))
    assert hits.hit.tolist() == [True, True, False] and hits.object_id.tolist() == [2, 1, 0]
    near(hits.distance, (2, 3, np.inf))
    near([hits.position[1], hits.normal[1]], [(-0.5, 0.1, 0), (0, 0, 1)])

    front.transform = rp.transform((0.5, 0, 0), rotation=(90, 0, 0))
    assert scene.overlap(back, front) and [item.id for item in scene.overlaps(back)] == [2]
    front.transform = rp.transform((0.5, 4, 0), rotation=(90, 0, 0))
    landing = scene.rest(front, floor=-5)
    assert landing.support.id == back.id and scene.rest(back) is None
    near(landing.fall, 3)
    near(front.bounds, [(-0.5, 1, -1), (1.5, 1, 1)])


def render_many(renderer):
    scene = rp.Scene.load(HERE / "cards.toml")
    frames = renderer.render(scene, [FRONT, rp.Camera.from_opencv(K, POSE, (16, 8))], **OPTIONS)
    near(frames.object_id, [IDS, IDS])
    near(frames.cameras[0].world_to_camera, POSE)
    near(frames.cameras[0].intrinsic_matrix((16, 8)), K)
    near(pickle.loads(pickle.dumps(frames)).object_id, [IDS, IDS])
    frames.save("view-{:02d}.png")
    assert Path("view-01.png").exists()
    assert len(renderer.render(HERE / "cards.toml", turntable=3, spp=1)) == 3

    back, front = frames[1].labels()
    assert (back.id, back.name, back.category) == (1, "back", "card")
    assert (back.visible_pixels, back.whole_pixels, back.visible_fraction) == (8, 16, 0.5)
    box = back.whole_box
    assert (box.x, box.y, box.width, box.height, back.visible_box.width) == (6, 2, 4, 4, 2)
    assert (back.visible_mask == (IDS == 1)).all() and (front.whole_mask == (IDS == 2)).all()
    near([back.object_to_world, back.object_to_camera], [np.eye(4), POSE])


def open_the_stored_scene(renderer):
    """Release 0.2 saved it, with a calibrated camera, after its first object had been removed.

    On the left, a moved node of card.ply emits 0.5. On the right is a mesh whose texture is half
    black, and whose other half shows its albedo of 0.25 under a sun of pi lux.
    """
    expected = np.zeros((8, 16))
    expected[2:6, 2:6], expected[2:6, 12:14] = 0.5, 0.25
    scene = rp.Scene.load(HERE / "stored/saved.toml")
    found = [(item.id, item.name, item.category) for item in scene.objects]
    assert found == [(2, "left", "card"), (3, "right", "tile")]
    assert [light.name for light in scene.lights] == ["noon"]
    near(scene.cameras[0].intrinsic_matrix((16, 8)), K)
    near(renderer.render(scene, spp=2).color[..., 0], expected)

    scene.find_materials("Halves")[0].base_color = (0.5, 0.5, 0.5)
    scene.save("again.toml", spp=2)
    near(renderer.render("again.toml").color[..., 0], np.where(expected, 0.5, 0))


def add_to_the_stored_data_set(renderer):
    """Release 0.2 wrote its picture 0, which is that of cards.toml."""
    shutil.copytree(HERE / "stored/dataset", "dataset")
    with rp.DatasetWriter("dataset", ["coco", "bop"], categories=["card", "badge"]) as data:
        assert 0 in data and 1 not in data
        data.add(1, renderer.render(HERE / "cards.toml", **OPTIONS))
    coco = json.loads(Path("dataset/coco.json").read_text())
    names = [image["file_name"] for image in coco["images"]]
    assert names == ["bop/rgb/000000.png", "bop/rgb/000001.png"]
    found = sorted(
        (row["image_id"], row["category_id"], row["area"]) for row in coco["annotations"]
    )
    assert found == [(0, 1, 8), (0, 2, 16), (1, 1, 8), (1, 2, 16)]
    poses = json.loads(Path("dataset/bop/scene_gt.json").read_text())
    for number in "0", "1":
        found = {pose["name"]: pose["cam_t_m2c"] for pose in poses[number]}
        near([found["back"], found["front"]], [(0, 0, 2000), (500, 0, 1000)])


render_a_file()
place_things()
with rp.Renderer("reference") as reference:
    build_and_edit(reference)
    render_many(reference)
    open_the_stored_scene(reference)
    add_to_the_stored_data_set(reference)
    assert raises(rp.ArgumentError, reference.render, HERE / "cards.toml", size=(0, 8))
assert raises(rp.InputError, rp.Scene.load, "none.glb")
assert raises(rp.DeviceError, rp.Renderer, "no such device")
assert rp.devices() and rp.settings() and (rp.ASSETS / "materials.gltf").exists()
