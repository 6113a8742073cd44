"""A path tracer in Vulkan compute shaders: arrays in, tensors out.

    import raypool as rp

    rp.render("chair.glb", size=(512, 384), spp=64).save("chair.png")

Space is right-handed with +Y up, lengths are in metres, angles are in degrees, colours are linear,
and matrices are 4 x 4 and act on columns. `help(rp.render)` lists the options.
"""

from pathlib import Path as _Path

from . import _core
from ._asset import Asset, SceneInfo
from ._camera import Camera, Distortion, Intrinsics
from ._cuda import CudaArray
from ._dataset import DatasetWriter
from ._errors import (
    ArgumentError,
    DeviceError,
    Error,
    InputError,
    OutOfMemoryError,
    RenderWarning,
    WriteError,
)
from ._frame import Frame, Stats
from ._handles import Object, SceneLight, SceneMaterial
from ._images import Environment, Texture, TextureMap
from ._labels import Box, Label
from ._materials import Light, Material
from ._mesh import Mesh
from ._once import render
from ._options import Setting, settings
from ._placing import Hits, Landing
from ._progress import Progress
from ._renderer import Device, Renderer, devices
from ._scene import Scene, transform

__version__: str = _core.version

# The folder of the sample scenes: arcade.glb, cornell.obj and materials.gltf.
ASSETS = _Path(__file__).parent / "assets"

__all__ = [
    "ASSETS",
    "ArgumentError",
    "Asset",
    "Box",
    "Camera",
    "CudaArray",
    "DatasetWriter",
    "Device",
    "DeviceError",
    "Distortion",
    "Environment",
    "Error",
    "Frame",
    "Hits",
    "InputError",
    "Intrinsics",
    "Label",
    "Landing",
    "Light",
    "Material",
    "Mesh",
    "Object",
    "OutOfMemoryError",
    "Progress",
    "RenderWarning",
    "Renderer",
    "Scene",
    "SceneInfo",
    "SceneLight",
    "SceneMaterial",
    "Setting",
    "Stats",
    "Texture",
    "TextureMap",
    "WriteError",
    "devices",
    "render",
    "settings",
    "transform",
]
