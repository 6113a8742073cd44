"""Scenes from arrays, and edits."""

import dataclasses

import numpy as np
import pytest
import trimesh
from PIL import Image
from support import CORNERS, FACES, GEM, UVS, look, scene_of, square

import raypool as rp

QUARTERS = np.array([[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (128, 128, 128)]], np.uint8)
LINEAR = np.where(QUARTERS == 128, 0.2158605, QUARTERS / 255)


def test_meshes_come_from_arrays_of_any_type_and_layout(reference):
    expected = look(reference, square()).color
    padded = np.zeros((8, 6))
    padded[::2, ::2] = CORNERS
    unaligned = np.frombuffer(b"\0" + CORNERS.tobytes(), np.float32, offset=1).reshape(4, 3)
    for vertices, faces in [
        (CORNERS.tolist(), FACES.tolist()),
        (padded[::2, ::2], np.asfortranarray(FACES, np.int64)),
        (CORNERS.astype(">f8"), FACES.astype(np.float64)),
        (CORNERS.astype(np.float16), FACES.astype(np.uint8)),
        (CORNERS.astype(np.int8), FACES[::-1].copy()[::-1]),
        (unaligned, FACES),
    ]:
        np.testing.assert_array_equal(look(reference, rp.Mesh(vertices, faces)).color, expected)


def test_textures_come_from_arrays_images_and_files(reference, tmp_path):
    Image.fromarray(QUARTERS).save("quarters.png")
    for texture in [
        rp.Texture(QUARTERS),
        rp.Texture(QUARTERS / 255),
        rp.Texture(QUARTERS.astype(np.uint16) * 257),
        rp.Texture(QUARTERS.tolist()),
        rp.Texture(Image.fromarray(QUARTERS).quantize()),
        rp.Texture.load(tmp_path / "quarters.png"),
    ]:
        material = rp.Material(base_color_texture=rp.TextureMap(texture, nearest=True))
        frame = look(reference, scene_of(square(uvs=UVS), material=material))
        np.testing.assert_allclose(frame.basecolor, LINEAR, atol=1e-6)


def test_a_trimesh_keeps_its_colours(reference):
    def colours(**visual):
        return look(reference, trimesh.Trimesh(CORNERS, FACES, **visual), size=(8, 8)).basecolor

    np.testing.assert_allclose(colours(vertex_colors=(255, 128, 0))[3, 3], (1, 0.21586, 0), 1e-4)
    halves = colours(face_colors=[(255, 0, 0), (0, 0, 255)])
    np.testing.assert_allclose([halves[7, 7], halves[0, 0]], [(1, 0, 0), (0, 0, 1)], atol=1e-6)
    image = Image.fromarray(QUARTERS.repeat(8, 0).repeat(8, 1))
    for material in None, trimesh.visual.material.PBRMaterial(baseColorTexture=image):
        visual = trimesh.visual.TextureVisuals((CORNERS[:, :2] + 1) / 2, material, image)
        np.testing.assert_allclose(colours(visual=visual)[2::4, 2::4], LINEAR, atol=1e-6)


def test_an_environment_comes_from_an_array_a_colour_or_a_file(reference):
    sky = np.zeros((64, 8, 3))
    sky[:32], sky[32:] = (1, 2, 3), (4, 5, 6)

    def seen(env, y):
        camera = rp.Camera.look_at((0, 0, 0), (0, y, 1), fov=1)
        return reference.render(rp.Scene(), camera, size=(1, 1), spp=1, env=env).color[0, 0, :3]

    for env in sky, rp.Environment(sky):
        np.testing.assert_allclose([seen(env, 1), seen(env, -1)], [(1, 2, 3), (4, 5, 6)], 1e-6)
    for colour in (7, 8, 9), np.array([1, 0.5, 0]):
        np.testing.assert_allclose(seen(colour, 1), colour)
        # A file that has changed is read again.
        reference.render(
            rp.Scene(), rp.Camera((0, 0, 1), (0, 0, 0)), size=(2, 1), spp=1, env=colour
        ).save("sky.exr")
        np.testing.assert_allclose(seen("sky.exr", 1), colour, 1e-6)
        np.testing.assert_allclose(seen(rp.Environment.load("sky.exr"), 1), colour, 1e-6)


def test_edits_show_and_leave_copies_alone(reference):
    scene = rp.Scene()
    wall = scene.add(square(), material=rp.Material(name="Paint", base_color=0.5), name="wall")
    tile = scene.add(square(), transform=rp.transform((-0.5, 0.5, 1), scale=0.5), category="tile")
    before = scene.copy()
    assert look(reference, scene).object_id.tolist() == [[tile.id, wall.id], [wall.id, wall.id]]

    tile.transform = rp.transform((1, -1, 1)) @ tile.transform
    scene.find_materials("Paint")[0].base_color = (1, 0, 0)
    frame = look(reference, scene)
    assert frame.depth.tolist() == [[3, 3], [3, 1]]
    assert frame.basecolor[0, 0].tolist() == [1, 0, 0]
    assert frame.material_id[1].tolist() == [wall.material.id, tile.material.id]
    assert scene.object(frame.object_id[1, 1]).category == "tile"

    tile.material = wall.material
    assert scene.materials == [tile.material]
    wall.visible = False
    assert look(reference, scene).object_id.tolist() == [[0, 0], [0, tile.id]]
    scene.remove(tile)
    assert scene.objects == scene.find("wall") == [wall]
    assert look(reference, before).depth.tolist() == [[2, 3], [3, 3]]
    with pytest.raises(ValueError, match="read-only"):
        wall.transform[0, 3] = 1


def test_an_asset_is_posed_and_shared():
    gem = rp.Asset.load(GEM, variant="Red")
    assert (gem.info.triangles, gem.info.animations) == (8, (("Walk", 1),))
    scene = rp.Scene()
    walker, other = scene.add(gem), scene.add(gem, transform=rp.transform((0, -10, 0)))
    walker.pose("Walk", at=1)
    assert (scene.info.bounds_min, scene.info.bounds_max) == ((-1, -10, 1), (9, 4, 5))
    assert walker.material == other.material
    assert walker.material.base_color == (1, 0, 0)


def test_a_light_obeys_the_inverse_square_law(reference):
    scene = scene_of(square(), material=rp.Material(specular=0), transform=rp.transform(scale=1e-3))
    lamp = scene.add(rp.Light(position=(0, 0, 2), intensity=4 * np.pi))
    camera = rp.Camera((0, 0, 1), (0, 0, 0), orthographic_height=1e-3)

    def seen():
        return reference.render(scene, camera, size=(1, 1), spp=1, filter="box").color[0, 0, 0]

    assert seen() == pytest.approx(1, 1e-5)
    lamp.position = (0, 0, 4)
    assert seen() == pytest.approx(0.25, 1e-5)
    assert lamp.value == rp.Light(position=(0, 0, 4), intensity=lamp.intensity)
    scene.remove(lamp)
    assert scene.lights == []


def test_a_light_keeps_its_size_and_shows_only_if_it_is_visible(reference):
    scene = scene_of(square(), transform=rp.transform((9, 0, 0)))
    panel = rp.Light("area", size=(2, 0.5), up=(1, 0, 0), angle=3)
    assert scene.add(panel).value == panel
    assert rp.Light(size=2).size == (2, 2)
    ball = scene.add(rp.Light(position=(0, 0, -3), radius=2, intensity=4 * np.pi))
    camera = rp.Camera((0, 0, 1), (0, 0, 0), orthographic_height=0.1)

    def seen():
        return reference.render(scene, camera, size=(1, 1), spp=1).color[0, 0, 0]

    assert seen() == 0
    ball.visible = True
    assert seen() == pytest.approx(1, 1e-5)


def test_every_field_of_a_material_reaches_the_library_and_comes_back():
    values = {}
    for i, field in enumerate(dataclasses.fields(rp.Material)):
        share = (i + 1) / 64
        if field.default is None:
            values[field.name] = rp.TextureMap(np.zeros((1, i)), wrap_v="mirror", uv_set=1)
        elif isinstance(field.default, bool):
            values[field.name] = not field.default
        elif isinstance(field.default, str):
            values[field.name] = "mask"
        else:
            values[field.name] = share + field.name.endswith("ior")
    given = rp.Material(**values)
    for name, value in vars(rp.Scene().add(square(), material=given).material.value).items():
        own = getattr(given, name)
        if isinstance(own, rp.TextureMap):
            assert (value.texture.size, value.wrap_v, value.uv_set) == (
                own.texture.size,
                "mirror",
                1,
            )
        else:
            assert value == own, name


def test_a_transform_may_have_any_type_and_layout():
    matrix = np.array([(0, 2, 0, 1), (3, 0, 0, -2), (0, 0, 4, 5), (0, 0, 0, 1)], float)
    strided = np.repeat(matrix, 2, axis=1)[:, ::2]
    types = [matrix.astype(kind) for kind in ("f2", "f4", ">f8", "i8")]
    item = rp.Scene().add(square())
    for given in np.asfortranarray(matrix), strided, matrix[:3], matrix.tolist(), *types:
        item.transform = np.eye(4)
        item.transform = given
        np.testing.assert_array_equal(item.transform, matrix)
