"""Images that go into a scene: textures and environments."""

import os
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core, _values
from ._calls import interruptibly
from ._errors import ArgumentError
from ._values import FilePath

Wrap: TypeAlias = Literal["repeat", "clamp", "mirror"]

_BRIGHTEST = 1e12


class Texture(_values.Unpicklable):
    """An image for materials. It never changes, and a device stores it once.

    `image` is an array (height, width) or (height, width, 1 to 4) in rows from the top, or a Pillow
    image. It holds uint8, uint16, or floats from 0 to 1. As in a PNG, the values are sRGB where a
    material takes a colour from them.
    """

    def __init__(self, image: ArrayLike) -> None:
        self._native = _native_texture("image", image)

    @classmethod
    def load(cls, path: FilePath) -> "Texture":
        """Reads an image of whole numbers, such as a PNG or a JPEG."""
        file = _values.path("path", path)
        return texture_of(interruptibly(lambda: _core.Texture.load(file)))

    @property
    def size(self) -> tuple[int, int]:
        """(width, height)."""
        return self._native.width(), self._native.height()

    def __repr__(self) -> str:
        return "<raypool.Texture {}x{}>".format(*self.size)


def texture_of(native: _core.Texture) -> Texture:
    made = Texture.__new__(Texture)
    made._native = native
    return made


def _native_texture(name: str, image: Any) -> _core.Texture:
    if getattr(image, "mode", "L") not in ("L", "LA", "RGB", "RGBA", "I;16"):  # such as a palette
        image = image.convert("RGBA")
    texels = _values.array(name, image, ("H", "W"), *(("H", "W", n) for n in (1, 2, 3, 4)))
    if texels.size == 0:
        raise ArgumentError(f"{name} has no texels")
    is_wide = texels.dtype.kind == "u" and texels.dtype.itemsize == 2
    most = 1 if texels.dtype.kind in "bf" else 65535 if is_wide else 255
    if texels.min() < 0 or texels.max() > most:
        raise ArgumentError(f"{name} of {texels.dtype} must hold values from 0 to {most}")
    if most == 1:
        texels = np.rint(texels.astype(np.float32) * 65535)
    height, width, channels = np.atleast_3d(texels).shape
    packed = np.require(texels, np.uint8 if most == 255 else np.uint16, ["C", "A", "E"])
    return _core.Texture(width, height, channels, packed)


def as_texture(name: str, given: Any) -> Texture:
    if isinstance(given, Texture):
        return given
    if isinstance(given, str | os.PathLike):
        return Texture.load(given)
    return texture_of(_native_texture(name, given))


@dataclass(frozen=True)
class TextureMap:
    """One use of a texture by a material, for when the defaults will not do."""

    texture: Texture
    _: KW_ONLY
    uv_set: int = 0  # 0 or 1
    # Its two rows times (u, v, 1) give the place in the texture, whose top left is (0, 0).
    transform: ArrayLike = ((1.0, 0.0, 0.0), (0.0, 1.0, 0.0))
    wrap_u: Wrap = "repeat"
    wrap_v: Wrap = "repeat"
    nearest: bool = False  # else texels are blended

    def __post_init__(self) -> None:
        rows = _values.floats("transform", self.transform, (2, 3)).tolist()
        _values.choice("wrap_u", self.wrap_u, "repeat", "clamp", "mirror")
        _values.choice("wrap_v", self.wrap_v, "repeat", "clamp", "mirror")
        _values.settle(
            self,
            texture=as_texture("texture", self.texture),
            uv_set=_values.whole("uv_set", self.uv_set, 0, 1),
            transform=tuple(map(tuple, rows)),
            nearest=_values.flag("nearest", self.nearest),
        )


class Environment(_values.Unpicklable):
    """Light from all around, for the option `env`. A renderer prepares one only once.

    `radiance` is a linear array (height, width, 3 or 4): a latitude-longitude map with +Y in its
    top row.
    """

    def __init__(self, radiance: ArrayLike) -> None:
        self._native = native_environment("radiance", radiance)

    @classmethod
    def load(cls, path: FilePath) -> "Environment":
        """Reads an EXR, a Radiance HDR or any other image."""
        job = _core.Job()
        job.set("env", os.path.join(".", _values.path("path", path)), False)  # noqa: PTH118
        made = cls.__new__(cls)
        made._native = interruptibly(job.read_environment)
        return made


def native_environment(name: str, radiance: ArrayLike) -> _core.Environment:
    light = _values.floats(name, radiance, ("H", "W", 3), ("H", "W", 4))[..., :3]
    if light.size == 0 or light.min() < 0 or light.max() > _BRIGHTEST:
        raise ArgumentError(f"{name} must hold values from 0 to {_BRIGHTEST:g}")
    height, width, _ = light.shape
    rgba: NDArray[np.float32] = np.ones((height, width, 4), np.float32)
    rgba[..., :3] = light
    return _core.Environment(width, height, rgba)
