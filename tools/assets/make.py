#!/usr/bin/env python3
"""Writes the scenes of assets/."""

from pathlib import Path

from arcade import arcade
from chart import material_chart
from cornell import MTL, cornell_obj


def main() -> None:
    assets = Path(__file__).resolve().parents[2] / "assets"
    (assets / "arcade.glb").write_bytes(arcade().as_glb())
    (assets / "materials.gltf").write_bytes(material_chart().as_gltf())
    (assets / "cornell.obj").write_text(cornell_obj("cornell.mtl"))
    (assets / "cornell.mtl").write_text(MTL)


if __name__ == "__main__":
    main()
