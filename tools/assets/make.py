#!/usr/bin/env python3
"""Writes the scenes of assets/."""

from pathlib import Path

from arcade import arcade
from chart import material_chart
from cornell import MTL, cornell_obj
from room import room, stool
from tableware import cup, decanter, kettle, tumbler, wine_glass


def main() -> None:
    assets = Path(__file__).resolve().parents[2] / "assets"
    (assets / "arcade.glb").write_bytes(arcade().as_glb())
    (assets / "materials.gltf").write_bytes(material_chart().as_gltf())
    (assets / "cornell.obj").write_text(cornell_obj("cornell.mtl"))
    (assets / "cornell.mtl").write_text(MTL)
    for model in cup, decanter, kettle, room, stool, tumbler, wine_glass:
        (assets / "gallery" / f"{model.__name__}.glb").write_bytes(model().as_glb())


if __name__ == "__main__":
    main()
