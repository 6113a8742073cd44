"""Cameras, placed by hand or calibrated."""

import re
from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core, _values
from ._errors import ArgumentError
from ._values import Vector


class Intrinsics(NamedTuple):
    """OpenCV's camera matrix, in pixels of the calibrated picture."""

    width: int
    height: int
    fx: float
    fy: float
    cx: float
    cy: float
    skew: float = 0.0


class Distortion(NamedTuple):
    """OpenCV's coefficients, in its order. With `fisheye`, k1 to k4 are those of cv2.fisheye."""

    k1: float = 0.0
    k2: float = 0.0
    p1: float = 0.0
    p2: float = 0.0
    k3: float = 0.0
    k4: float = 0.0
    k5: float = 0.0
    k6: float = 0.0
    fisheye: bool = False


_NO_DISTORTION = Distortion()


@dataclass(frozen=True)
class Camera:
    """A view of a scene. It never changes; `dataclasses.replace` makes a changed copy."""

    eye: Vector
    target: Vector
    _: KW_ONLY
    up: Vector = (0.0, 1.0, 0.0)
    fov: float = 40.0  # the full vertical angle
    orthographic_height: float | None = None  # if set, rays are parallel and span this height
    f_stop: float | None = None  # of a full-frame camera; without it, all is sharp
    focus: float | None = None  # the distance that is sharp; by default, the picture's centre's
    near: float = 0.0  # nearer surfaces are unseen, but cast shadows
    intrinsics: Intrinsics | None = None  # if set, they replace `fov`
    distortion: Distortion = _NO_DISTORTION
    aspect_ratio: float | None = None  # shapes a picture whose size is not given
    name: str = ""

    def __post_init__(self) -> None:
        fields = vars(self)
        for name in "eye", "target", "up":
            fields[name] = _values.vector(name, fields[name])
        for name in "fov", "near", "orthographic_height", "f_stop", "focus", "aspect_ratio":
            if fields[name] is not None or name in ("fov", "near"):
                fields[name] = _values.number(name, fields[name])
        if self.intrinsics is not None:
            given = _values.instance("intrinsics", self.intrinsics, Intrinsics)
            fields["intrinsics"] = Intrinsics(
                *_values.size("intrinsics", given[:2]),
                *_values.array("intrinsics", given[2:], (5,)).tolist(),
            )
        if self.distortion is not _NO_DISTORTION:
            lens = _values.instance("distortion", self.distortion, Distortion)
            terms = _values.array("distortion", lens[:8], (8,)).tolist()
            fields["distortion"] = Distortion._make([*terms, _values.flag("fisheye", lens.fisheye)])
        _values.text("name", self.name)
        try:
            _core.check_camera(self)
        except ArgumentError as error:
            message = str(error).replace("the field of view", "fov").replace("f-stop", "f_stop")
            raise ArgumentError(message) from None

    @classmethod
    def look_at(
        cls, eye: Vector, target: Vector, up: Vector = (0, 1, 0), *, fov: float = 40.0, **lens: Any
    ) -> "Camera":
        """A camera at `eye`. `lens` may give its other fields, such as `f_stop`."""
        return cls(eye, target, up=up, fov=fov, **_checked_names(lens))

    @classmethod
    def from_opencv(
        cls,
        K: ArrayLike,  # noqa: N803
        world_to_camera: ArrayLike,
        size: tuple[int, int],
        distortion: ArrayLike | None = None,
        *,
        fisheye: bool = False,
        **lens: Any,
    ) -> "Camera":
        """A calibrated camera, which looks along its +Z with +Y down.

        `K` is the 3 x 3 camera matrix for pictures of `size`, (width, height), in which the centre
        of the top left pixel is (0, 0). `world_to_camera` is 4 x 4, or [R | t]. `distortion` is
        (k1, k2, p1, p2[, k3[, k4, k5, k6]]), or (k1, k2, k3, k4) for a `fisheye`.
        """
        (fx, skew, cx), (zero, fy, cy), last = _values.array("K", K, (3, 3)).tolist()
        if zero != 0 or last != [0, 0, 1] or min(fx, fy) <= 0:
            raise ArgumentError(
                "K must be [[fx, skew, cx], [0, fy, cy], [0, 0, 1]], with fx, fy > 0"
            )
        intrinsics = Intrinsics(*_values.size("size", size), fx, fy, cx, cy, skew)
        pose = _values.matrix("world_to_camera", world_to_camera)
        terms = _distortion_of(distortion, _values.flag("fisheye", fisheye))
        try:
            fields = _core.camera_from_opencv(intrinsics, pose, terms)
        except ArgumentError as error:
            message = re.sub("^(the camera's )?transform", "world_to_camera", str(error))
            raise ArgumentError(message) from None
        return camera_of(fields, **_checked_names(lens))

    @property
    def world_to_camera(self) -> NDArray[np.float64]:
        """Its 4 x 4 pose as OpenCV has it, however it was made."""
        return _values.read_only(_core.camera_from_world(self))

    def intrinsic_matrix(self, size: tuple[int, int]) -> NDArray[np.float64]:
        """OpenCV's K for its pictures of `size`, (width, height)."""
        k = Intrinsics(**_core.intrinsics_of(self, *_values.size("size", size)))
        return _values.read_only([[k.fx, k.skew, k.cx], [0.0, k.fy, k.cy], [0.0, 0.0, 1.0]])


def _checked_names(lens: dict[str, Any]) -> dict[str, Any]:
    for name in lens.keys() - Camera.__dataclass_fields__.keys():
        raise ArgumentError(f"a Camera has no field {name!r}")
    return lens


def _distortion_of(given: ArrayLike | None, fisheye: bool) -> Distortion:
    terms = [0.0] * 4 if given is None else _values.array("distortion", given).ravel().tolist()
    if fisheye and len(terms) == 4:
        return Distortion(k1=terms[0], k2=terms[1], k3=terms[2], k4=terms[3], fisheye=True)
    if fisheye or len(terms) not in (4, 5, 8, 12, 14) or any(terms[8:]):
        raise ArgumentError(
            "distortion must be (k1, k2, p1, p2[, k3[, k4, k5, k6]]), or (k1, k2, k3, k4) for a "
            "fisheye"
        )
    return Distortion(*terms[:8])


def camera_of(fields: dict[str, Any], **changes: Any) -> Camera:
    """From the library's description of one."""
    intrinsics = fields["intrinsics"] and Intrinsics(**fields["intrinsics"])
    fields.update(intrinsics=intrinsics, distortion=Distortion(**fields["distortion"]))
    return Camera(**fields | changes)
