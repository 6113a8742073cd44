"""Which objects a picture shows, and where."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core, _values


class Box(NamedTuple):
    """The pixels of `array[y : y + height, x : x + width]`. An empty one is all zeros."""

    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True, eq=False)
class Label:
    """One object in one picture.

    "Visible" is what `Frame.object_id` shows of it, and "whole" what that would show of it alone.
    The whole box and count go on past each side of the frame, for one picture's size.
    """

    id: int
    name: str
    category: str  # its own, or else its name, or else "object"
    object_to_world: NDArray[np.float64] = field(repr=False)
    object_to_camera: NDArray[np.float64] = field(repr=False)  # in OpenCV's axes, with its scale
    visible_box: Box
    whole_box: Box
    visible_pixels: int
    whole_pixels: int
    visible_fraction: float
    _size: tuple[int, int] = field(repr=False)
    _visible_runs: bytes = field(repr=False)
    _whole_runs: bytes = field(repr=False)

    @property
    def visible_mask(self) -> NDArray[np.bool_]:
        """bool (height, width)."""
        return self._mask(self._visible_runs)

    @property
    def whole_mask(self) -> NDArray[np.bool_]:
        """bool (height, width), with the pixels that other objects hide."""
        return self._mask(self._whole_runs)

    def _mask(self, runs: bytes) -> NDArray[np.bool_]:
        pixels = np.frombuffer(_core.pixels_of(runs, *self._size), np.uint8)
        return pixels.reshape(self._size[::-1]).astype(np.bool_)


def label_of(fields: dict[str, Any], size: tuple[int, int]) -> Label:
    for name in "object_to_world", "object_to_camera":
        fields[name] = _values.read_only(fields[name])
    for name in "visible_box", "whole_box":
        fields[name] = Box(*fields[name])
    return Label(**fields, _size=size)
