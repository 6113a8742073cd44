"""What resting an object and casting rays give."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._calls import claim_process
from ._errors import ArgumentError
from ._handles import Object


class Landing(NamedTuple):
    """Where `Scene.rest` left an object."""

    fall: float  # below 0 if it rose
    support: Object | None  # None for the floor


class Hits(NamedTuple):
    """Arrays in the shape of the rays. A miss is infinitely far, with NaNs and ids of 0."""

    hit: NDArray[np.bool_]
    distance: NDArray[np.float64]
    position: NDArray[np.float64]
    normal: NDArray[np.float64]  # of the triangle, on the side that the ray came from
    object_id: NDArray[np.uint32]  # these two are as in a Frame
    material_id: NDArray[np.uint32]
    node: NDArray[np.uint32]  # a key of Object.nodes


def cast_rays(
    scene: _core.Scene, origins: ArrayLike, directions: ArrayLike, reach: ArrayLike, ids: list[int]
) -> Hits:
    try:
        starts, ways, ends = (np.asarray(one, np.float64) for one in (origins, directions, reach))
        if starts.shape[-1:] != (3,) or ways.shape[-1:] != (3,):
            raise ValueError(f"their shapes are {starts.shape} and {ways.shape}")
        shape = np.broadcast_shapes(starts.shape[:-1], ways.shape[:-1], ends.shape)
    except (TypeError, ValueError) as cause:
        raise ArgumentError(
            f"origins and directions must be arrays of (..., 3) that go together: {cause}"
        ) from None
    rays = np.empty((*shape, 7))
    rays[..., :3], rays[..., 3:6], rays[..., 6] = starts, ways, ends
    numbers = np.full((*shape, 7), np.nan)
    numbers[..., 0] = np.inf
    labels = np.zeros((*shape, 3), np.uint32)
    claim_process()
    scene.cast_rays(rays, ids, numbers, labels)
    return Hits(
        hit=labels[..., 0] != 0,
        distance=numbers[..., 0],
        position=numbers[..., 1:4],
        normal=numbers[..., 4:],
        object_id=labels[..., 0],
        material_id=labels[..., 1],
        node=labels[..., 2],
    )
