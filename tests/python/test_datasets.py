"""COCO and BOP as their own readers see them, and however the work was split."""

import json
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import cv2
import numpy as np
import pytest
import trimesh
from pycocotools.coco import COCO
from pycocotools.mask import decode, toBbox
from support import CORNELL, GEM, box, command, square

import raypool as rp

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:pycocotools")

OPTIONS = {"spp": 1, "bounces": 1, "env": (1, 1, 1), "exposure": 0, "tonemap": "neutral"}
NAMES = ['a "mug", cracked', "../../escape/\\x", "чашка 杯子 🍵", "two\nlines"]
BATCH = ["--device", "reference", "--size", "40x30", "--spp", 1, "--bounces", 1, "--quiet"]
LABELS = ["--labels", "coco,bop"]


def render(renderer, distortion=None):
    """Three views of one mesh as it is, turned, stretched and mirrored, on a floor."""
    scene, mesh = rp.Scene(), box()
    places = [
        ((-0.3, 0.1, 0), (0, 0, 0), 0.2),
        ((0, 0.2, 0.2), (30, 40, 50), 0.2),
        ((0.3, 0.2, 0), (0, 70, 20), (0.1, 0.3, 0.2)),
        ((0, 0.1, -0.2), (10, 0, 0), (-0.2, 0.1, 0.3)),
    ]
    for i, place in enumerate(places):
        scene.add(mesh, transform=rp.transform(*place), name=NAMES[i], category=NAMES[i // 3])
    scene.add(square(), transform=rp.transform(rotation=(-90, 0, 0), scale=0.3), name="floor")
    k = [[110, 0, 47.3], [0, 105, 37.9], [0, 0, 1]]
    poses = [rp.Camera((x, 0.7, 1.4), (0, 0.1, 0)).world_to_camera for x in (-0.8, 0.1, 0.9)]
    cameras = [rp.Camera.from_opencv(k, pose, (96, 72), distortion) for pose in poses]
    return renderer.render(scene, cameras, aov=["depth", "id"], **OPTIONS)


def files_in(folder):
    """All but the hidden ones, and a batch's logs."""
    found = {str(one.relative_to(folder)): one for one in Path(folder).rglob("*") if one.is_file()}
    hidden = (".labels", ".batch", "status")
    return {name: file.read_bytes() for name, file in found.items() if not name.startswith(hidden)}


def read_json(path):
    return json.loads(Path(path).read_text("ascii"))


def read_png(path):
    return cv2.imread(str(path), cv2.IMREAD_UNCHANGED)


def check_coco(folder, ids):
    coco = COCO(f"{folder}/coco.json")
    assert coco.getImgIds() == list(range(len(ids)))
    for image in coco.loadImgs(coco.getImgIds()):
        assert read_png(Path(folder, image["file_name"])).shape[:2] == ids[0].shape
        painted = np.zeros_like(ids[0])
        for one in coco.loadAnns(coco.getAnnIds(image["id"])):
            mask = coco.annToMask(one)
            painted += mask * np.uint32(one["object_id"])
            assert (one["area"], one["bbox"]) == (mask.sum(), toBbox(one["segmentation"]).tolist())
            assert np.all(decode(one["whole_segmentation"]) >= mask)
        assert np.array_equal(painted, ids[image["id"]])
    return coco


def check_bop(folder, ids, depths):
    """Each model's hull, which is the model, must be its mask. So each vertex lies on that."""
    bop = Path(folder, "bop")
    models, cameras = (read_json(bop / f"{n}.json") for n in ("models/models_info", "scene_camera"))
    measures = read_json(bop / "scene_gt_info.json")
    for number, poses in read_json(bop / "scene_gt.json").items():
        camera, stem = cameras[number], f"{int(number):06}"
        assert read_png(bop / f"rgb/{stem}.png").shape == (*ids[0].shape, 3)
        depth = read_png(bop / f"depth/{stem}.png") * camera["depth_scale"]
        assert np.allclose(depth, 1000 * depths[int(number)], 1e-6, camera["depth_scale"] / 2)
        for place, (pose, measure) in enumerate(zip(poses, measures[number], strict=True)):
            whole, visible = (
                read_png(bop / f"{kind}/{stem}_{place:06}.png") == 255
                for kind in ("mask", "mask_visib")
            )
            assert np.array_equal(visible, ids[int(number)] == pose["object_id"])
            assert measure["px_count_visib"] == visible.sum()
            assert measure["px_count_valid"] == whole.sum() <= measure["px_count_all"]
            assert measure["visib_fract"] == visible.sum() / measure["px_count_all"]
            x, y, width, height = cv2.boundingRect(visible.astype(np.uint8))
            assert measure["bbox_visib"] == ([x, y, width - 1, height - 1] if width else [-1] * 4)

            model = trimesh.load(bop / f"models/obj_{pose['obj_id']:06}.ply", process=False)
            spans = np.linalg.norm(model.vertices[:, None] - model.vertices, axis=2)
            assert models[str(pose["obj_id"])]["diameter"] == pytest.approx(spans.max())
            turn = np.reshape(pose["cam_R_m2c"], (3, 3))
            assert np.allclose(turn @ turn.T, np.eye(3))
            assert np.linalg.det(turn) > 0
            points, _ = cv2.projectPoints(
                np.array(model.vertices),
                cv2.Rodrigues(turn)[0],
                np.array(pose["cam_t_m2c"]),
                np.reshape(camera["cam_K"], (3, 3)),
                np.array(camera.get("cam_distortion", [0.0] * 4)),
            )
            hull = cv2.convexHull(points.astype(np.float32))
            slack = 0.5 if "cam_distortion" in camera else 0.01  # a lens bends the hull's sides
            for row, column in np.ndindex(whole.shape):
                inside = cv2.pointPolygonTest(hull, (column, row), True)
                # Within a pixel of an outline, a line of contact may be left out.
                assert inside > -slack if whole[row, column] else inside < 1, pose
    return models


@pytest.mark.parametrize("distortion", [None, (-0.2, 0.05, 0.01, 0.005)])
def test_the_formats_readers_see_what_was_rendered(reference, distortion):
    frames = render(reference, distortion)
    with rp.DatasetWriter("set") as data:
        data.add(0, frames)
    coco = check_coco("set", frames.object_id)
    models = check_bop("set", frames.object_id, frames.depth)

    assert [one["name"] for one in coco.cats.values()] == sorted([*NAMES[:2], "floor"])
    assert {one["name"] for one in coco.anns.values()} == {*NAMES, "floor"}
    # The turned cube is the first one's model. The stretched one is its category's second shape.
    assert {id: one["category_id"] for id, one in models.items()} == {
        "1": 1,
        "2": 2,
        "3": 3,
        "4": 2,
    }
    assert [models["4"][f"size_{axis}"] for axis in "xyz"] == pytest.approx([100, 300, 200])
    assert trimesh.load("set/bop/models/obj_000001.ply").volume == pytest.approx(6e6)
    assert [one.name for one in Path().iterdir()] == ["set"]
    assert all(name.isascii() and "escape" not in name for name in files_in("set"))


def test_given_categories_choose_and_number_the_objects(reference):
    with rp.DatasetWriter("set", "coco", categories=["absent", NAMES[1]], format="jpg") as data:
        data.add(7, render(reference)[0])
    coco = read_json("set/coco.json")
    assert [(one["image_id"], one["category_id"]) for one in coco["annotations"]] == [(7, 2)]
    assert sorted(files_in("set")) == ["coco.json", coco["images"][0]["file_name"]]
    with pytest.raises(rp.ArgumentError, match="other options"):
        rp.DatasetWriter("set", "coco")


def test_writers_may_share_a_folder_and_go_on_after_a_loss(reference):
    frames = render(reference)
    with rp.DatasetWriter("whole") as data:
        data.add(0, frames)
    with rp.DatasetWriter("parts") as one, rp.DatasetWriter("parts") as other:
        one.add(2, frames[2])
        one.close()
        other.add(0, frames[1])
        other.add(0, frames[0])
        other.add(1, frames[1])
    assert files_in("parts") == files_in("whole")

    Path("parts/bop/mask/000001_000002.png").write_bytes(b"")
    Path("parts/coco.json").write_bytes(Path("whole/coco.json").read_bytes()[:99])
    with rp.DatasetWriter("parts") as data:
        assert [number in data for number in range(4)] == [True, False, True, False]
        data.add(1, frames[1])
    assert files_in("parts") == files_in("whole")


def test_a_writer_leaves_what_is_not_its_own(reference):
    with rp.DatasetWriter("set", "coco") as data:
        data.add(0, render(reference))
    Path("set/coco.json").write_text("{}")
    with pytest.warns(rp.RenderWarning, match="coco.json was edited"):
        rp.DatasetWriter("set", "coco").close()
    shutil.rmtree("set/.labels")
    with pytest.raises(rp.WriteError, match="another program's"):
        rp.DatasetWriter("set", "coco")
    assert Path("set/coco.json").read_text() == "{}"


def test_a_batch_labels_each_frame_of_an_animation():
    arrays = ["--aov", "id,depth", "--aov-format", "npy"]
    command("batch", GEM, "-o", "out", "--frames", "0:2", "--fps", 2, *BATCH, *LABELS, *arrays)
    ids = [np.load(f"out/gem/{i:04}.id.npy")[..., 0] for i in range(3)]
    check_coco("out/gem", ids)
    check_bop("out/gem", ids, [np.load(f"out/gem/{i:04}.depth.npy") for i in range(3)])


def test_a_batch_has_the_same_labels_however_it_was_split_or_killed():
    job = ["batch", CORNELL, "--turntable", 6, *BATCH, *LABELS]
    command(*job, "-o", "whole")
    assert not list(Path("whole").rglob("*.exr")), "no AOV was asked for"

    killed = subprocess.Popen([sys.executable, "-m", "raypool", *map(str, job), "-o", "parts"])
    while killed.poll() is None and not Path("parts/cornell/bop/mask").exists():
        time.sleep(0.001)
    killed.send_signal(signal.SIGKILL)
    killed.wait()
    command(*job, "-o", "parts", "--shard", "1/2")
    command(*job, "-o", "parts", "--shard", "0/2")
    assert files_in("parts") == files_in("whole")

    for lost in "bop/mask_visib/000003_000000.png", "bop/models/obj_000001.ply":
        Path("parts/cornell", lost).unlink()
        command(*job, "-o", "parts")
        assert files_in("parts") == files_in("whole")


def test_a_scene_file_names_the_objects_of_a_batch():
    table = "[[object]]\nfile = {}\nname = {}\ncategory = {}\nposition = [{}, 0, 0]\n"
    texts = [json.dumps(text, ensure_ascii=False) for text in (str(GEM), *NAMES)]
    objects = table.format(texts[0], *texts[1:3], 0) + table.format(texts[0], *texts[3:5], 3)
    Path("pair.toml").write_text(objects, "utf-8")
    command("batch", "pair.toml", "-o", "out", *BATCH, *LABELS, "--category", NAMES[3])
    coco = read_json("out/pair/coco.json")
    assert [one["name"] for one in coco["categories"] + coco["annotations"]] == [NAMES[3], NAMES[2]]
    assert read_json("out/pair/bop/models/models_info.json")["1"]["category"] == NAMES[3]
