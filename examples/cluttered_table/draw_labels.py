#!/usr/bin/env python3
"""Draws a data set's labels on two of its pictures: COCO's on the left, and BOP's on the right.

It reads only the files, as a trainer would. It needs OpenCV and pycocotools.
"""

import argparse
import itertools
import json
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from pycocotools.mask import decode

COLORS = [(80, 80, 255), (60, 200, 255), (110, 230, 90), (255, 220, 70), (255, 130, 90)]
COLORS += [(255, 110, 220), (240, 240, 240)]
CORNERS = np.array(list(itertools.product((0, 1), repeat=3)))
EDGES = [(i, i | bit) for i in range(8) for bit in (1, 2, 4) if not i & bit]


def draw_coco(picture: Any, coco: Any, number: int) -> None:
    """Tints each visible mask, outlines the whole one, and gives the visible fraction."""
    names = {one["id"]: one["name"] for one in coco["categories"]}
    shown = [one for one in coco["annotations"] if one["image_id"] == number]
    for one in shown:
        color = COLORS[(one["category_id"] - 1) % len(COLORS)]
        visible = decode(one["segmentation"]) > 0
        picture[visible] = 0.7 * picture[visible] + 0.3 * np.array(color)
        whole = np.ascontiguousarray(decode(one["whole_segmentation"]))
        outlines, _ = cv2.findContours(whole, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
        cv2.drawContours(picture, outlines, -1, color, 1, cv2.LINE_AA)
    for one in shown:
        x, y, _, _ = one["bbox"]
        text = f"{names[one['category_id']]} {one['visible_fraction']:.0%}"
        font, top = cv2.FONT_HERSHEY_SIMPLEX, max(y - 14, 0)
        (width, _), _ = cv2.getTextSize(text, font, 0.4, 1)
        picture[top : top + 14, x : x + width + 4] //= 3
        cv2.putText(picture, text, (x + 2, top + 11), font, 0.4, (255, 255, 255), 1, cv2.LINE_AA)


def draw_bop(picture: Any, bop: Path, number: int) -> None:
    """Projects the box around each model by its pose."""
    models = json.loads((bop / "models/models_info.json").read_text())
    camera = json.loads((bop / "scene_camera.json").read_text())[str(number)]
    for pose in json.loads((bop / "scene_gt.json").read_text())[str(number)]:
        model = models[str(pose["obj_id"])]
        lowest, size = ([model[f"{key}_{axis}"] for axis in "xyz"] for key in ("min", "size"))
        points, _ = cv2.projectPoints(
            lowest + CORNERS * size,
            cv2.Rodrigues(np.reshape(pose["cam_R_m2c"], (3, 3)))[0],
            np.array(pose["cam_t_m2c"]),
            np.reshape(camera["cam_K"], (3, 3)),
            np.array(camera.get("cam_distortion", [0.0] * 4)),
        )
        lines = list(np.rint(points[EDGES, 0]).astype(np.int32))
        color = COLORS[(model["category_id"] - 1) % len(COLORS)]
        cv2.polylines(picture, lines, False, color, 1, cv2.LINE_AA)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("output", help="a JPEG file")
    parser.add_argument("--pictures", type=int, nargs="+", default=[0, 10])
    given = parser.parse_args()

    coco = json.loads((given.folder / "coco.json").read_text())
    files = {image["id"]: given.folder / image["file_name"] for image in coco["images"]}
    rows = []
    for number in given.pictures:
        left, right = (np.array(cv2.imread(str(files[number]))) for _ in range(2))
        draw_coco(left, coco, number)
        draw_bop(right, given.folder / "bop", number)
        rows.append(np.hstack([left, right]))
    cv2.imwrite(given.output, np.vstack(rows), [cv2.IMWRITE_JPEG_QUALITY, 88])


if __name__ == "__main__":
    main()
