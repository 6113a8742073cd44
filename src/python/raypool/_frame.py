"""What a render gives."""

import copy
import math
from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _core, _values
from ._calls import claim_process, report
from ._camera import Camera, camera_of
from ._cuda import CudaArray
from ._errors import ArgumentError, NotRenderedError, warn
from ._labels import Label, label_of
from ._values import FilePath

Array = TypeVar("Array", NDArray[Any], CudaArray)

_MOST_SHOWN = 16  # pictures in a notebook


class Stats(NamedTuple):
    """The work of one call of `render`."""

    spp: int  # the fewest samples that any picture got
    paths: int
    rays: int
    nonfinite_samples: int  # left out of the pictures
    unfinished_pixels: int  # that are still above the level of `noise`


class _Record:
    """What the pictures of one call share. The dear parts are found when first asked for."""

    def __init__(self, native: _core.Frames) -> None:
        self._native = native
        self._cameras: list[Camera] | None = None
        self._display: SimpleNamespace | None = None
        self.stats = Stats(**native.stats())

    def cameras(self) -> list[Camera]:
        if self._cameras is None:
            self._cameras = [camera_of(fields) for fields in self._native.cameras()]
        return self._cameras

    def display(self) -> SimpleNamespace:
        claim_process()
        if self._display is None:
            watch = _core.Watch()
            self._display = SimpleNamespace(**self._native.display(watch))
            report(watch)
        return self._display

    def with_scene(self) -> _core.Frames:
        claim_process()
        if not hasattr(self, "_native"):
            raise ArgumentError(
                "a frame leaves its scene behind when it is pickled; label it first"
            )
        return self._native

    def __getstate__(self) -> dict[str, Any]:
        return {"_cameras": self.cameras(), "_display": self.display(), "stats": self.stats}


class Frame(Generic[Array]):
    """One picture, or with a first axis many. Its arrays own their memory.

    They are NumPy's, or with `output="cuda"` each is a `CudaArray`. Rows run from the top, and all
    AOVs are 0 where nothing is hit. Many pictures can be indexed and looped over.
    """

    def __init__(self, layers: dict[str, Array], record: _Record, number: int | None) -> None:
        self._layers: dict[str, Array] = layers
        self._record = record
        self._number = number  # among the call's pictures; None for all of them

    def _layer(self, name: str, aov: str) -> Array:
        if name not in self._layers:
            raise NotRenderedError(f'{name} was not rendered; ask for it with aov=["{aov}"]')
        return self._layers[name]

    @property
    def color(self) -> Array:
        """float32 (height, width, 4): linear RGB and alpha, premultiplied, as in an EXR."""
        return self._layers["color"]

    @property
    def depth(self) -> Array:
        """float32 (height, width): metres along the camera's axis. Needs the AOV "depth"."""
        return self._layer("depth", "depth")

    @property
    def normal(self) -> Array:
        """float32 (height, width, 3), in the axes of `normal_space`. Needs the AOV "normal"."""
        return self._layer("normal", "normal")

    @property
    def basecolor(self) -> Array:
        """float32 (height, width, 3), linear. Needs the AOV "basecolor"."""
        return self._layer("basecolor", "basecolor")

    base_color = basecolor

    @property
    def object_id(self) -> Array:
        """uint32 (height, width): the `Object.id` at each pixel's centre. Needs the AOV "id"."""
        return self._layer("object_id", "id")

    @property
    def material_id(self) -> Array:
        """uint32 (height, width): the `SceneMaterial.id` there. Needs the AOV "id"."""
        return self._layer("material_id", "id")

    @property
    def position(self) -> Array:
        """float32 (height, width, 3), in the world. Needs the AOV "position"."""
        return self._layer("position", "position")

    @property
    def roughness(self) -> Array:
        """float32 (height, width). Needs the AOV "roughness"."""
        return self._layer("roughness", "roughness")

    @property
    def metallic(self) -> Array:
        """float32 (height, width). Needs the AOV "metallic"."""
        return self._layer("metallic", "metallic")

    @property
    def flow(self) -> Array:
        """float32 (height, width, 2): pixels right and down to the next frame. Needs that AOV."""
        return self._layer("flow", "flow")

    @property
    def guide_albedo(self) -> Array:
        """float32 (height, width, 3), for a denoiser. Needs the AOV "guides"."""
        return self._layer("guide_albedo", "guides")

    @property
    def guide_normal(self) -> Array:
        """float32 (height, width, 3), for a denoiser. Needs the AOV "guides"."""
        return self._layer("guide_normal", "guides")

    @property
    def cameras(self) -> list[Camera]:
        """The camera of each picture, as it was given or chosen."""
        every = self._record.cameras()
        return list(every) if self._number is None else every[self._number : self._number + 1]

    @property
    def stats(self) -> Stats:
        """The work of the whole call that made it."""
        return self._record.stats

    def labels(self) -> list[Label]:
        """A `Label` for each object of one picture. Needs the AOVs "depth" and "id"."""
        if self._number is None:
            raise ArgumentError("labels are of one picture, as in frames[0].labels()")
        layers = self._for_labels()
        height, width, _ = layers["color"].shape
        found = _core.label(self._record.with_scene(), self._number, layers)
        return [label_of(fields, (width, height)) for fields in found]

    def _for_labels(self) -> dict[str, NDArray[Any]]:
        if not {"depth", "object_id"} <= self._layers.keys():
            raise NotRenderedError('labels need a frame that was rendered with aov=["depth", "id"]')
        shape = self.color.shape[:-1]
        return {name: np.asarray(layer).reshape(*shape, -1) for name, layer in self._layers.items()}

    def srgb(self) -> NDArray[np.uint8]:
        """uint8 (height, width, 4) on the host: the values of a PNG, with straight alpha."""
        display = self._record.display()
        shown = [_core.show(picture._on_host(), display) for picture in self._pictures()]
        return np.stack(shown) if self._number is None else shown[0]

    def save(
        self,
        path: FilePath,
        *,
        quality: int | None = None,
        aov_format: str = "exr",
        depth_scale: float = 0.001,
    ) -> None:
        """Writes a PNG, a JPEG, a WebP or an EXR. The AOVs go into the EXR, or one beside it.

        With `aov_format="png"`, depth and ids become 16-bit PNGs, and a step of depth stands for
        `depth_scale` metres. It warns of whatever the files cannot hold.
        For many pictures, `path` has a place for each one's number, as in "view-{:03d}.png".
        """
        file = _values.path("path", path)
        if aov_format not in ("exr", "png"):
            raise ArgumentError(f'aov_format must be "exr" or "png", not {aov_format!r}')
        scale = float(_values.array("depth_scale", depth_scale, ()))
        display = copy.copy(self._record.display())
        if quality is not None:
            display.quality = quality
        names = _numbered(file, len(self)) if self._number is None else [file]
        for name, picture in zip(names, self._pictures(), strict=True):
            for loss in _core.save(name, picture._on_host(), display, aov_format == "png", scale):
                warn(f"{name}: {loss}")

    def _pictures(self) -> list["Frame[Array]"]:
        return list(self) if self._number is None else [self]

    def _on_host(self) -> dict[str, NDArray[Any]]:
        return {name: np.atleast_3d(np.asarray(layer)) for name, layer in self._layers.items()}

    def __len__(self) -> int:
        if self._number is not None:
            raise ArgumentError("this frame is one picture; give a list of cameras for many")
        return len(self.color)

    def __bool__(self) -> bool:
        return True

    def __getitem__(self, index: int) -> "Frame[Array]":
        number = _values.index(index, len(self))
        layers = {name: layer[number] for name, layer in self._layers.items()}
        return Frame(layers, self._record, number)

    def __iter__(self) -> Iterator["Frame[Array]"]:
        return (self[number] for number in range(len(self)))

    def _repr_png_(self) -> bytes:
        """What a notebook shows: the picture, or the first of many in a grid."""
        shown = [picture.srgb() for picture in self._pictures()[:_MOST_SHOWN]]
        across = math.ceil(math.sqrt(len(shown)))
        shown += [np.zeros_like(shown[0])] * (-len(shown) % across)
        sheet = np.vstack([np.hstack(shown[i : i + across]) for i in range(0, len(shown), across)])
        return _core.png(sheet, sheet.shape[1], sheet.shape[0])

    def __repr__(self) -> str:
        *many, height, width, _ = self.color.shape
        count = f"{many[0]} pictures of " if many else ""
        return f"<raypool.Frame of {count}{width}x{height}, with {', '.join(self._layers)}>"


def _numbered(pattern: str, count: int) -> list[str]:
    try:
        if pattern.format(0) != pattern.format(1):
            return [pattern.format(number) for number in range(count)]
    except (LookupError, ValueError, AttributeError, TypeError):
        pass
    raise ArgumentError('path needs a place for the numbers of many pictures, as in "{:03d}.png"')


def frame_of(native: _core.Frames, is_many: bool) -> Frame[Any]:
    layers: dict[str, Any] = {}
    for name, components, is_whole, values in native.take_layers():
        shape = (native.count,) * is_many + (native.height, native.width)
        shape += (components,) * (components > 1)
        if isinstance(values, _core.CudaMemory):
            layers[name] = CudaArray(values, shape, np.uint32 if is_whole else np.float32)
        else:
            layers[name] = values.reshape(shape)
    return Frame(layers, _Record(native), None if is_many else 0)
