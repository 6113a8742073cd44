"""Turns what users pass into what the library takes. Each error names the argument."""

import math
import numbers
import os
from collections.abc import Sequence
from typing import Any, NoReturn, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._errors import ArgumentError, IndexOutOfRangeError

Vector: TypeAlias = Sequence[float] | NDArray[Any]
FilePath: TypeAlias = str | os.PathLike[str]
Shape: TypeAlias = tuple[int | str, ...]  # a text stands for any length
T = TypeVar("T")

IDENTITY = np.eye(4).tobytes()
_LAST_ROW = np.eye(4)[3].tobytes()
_DOUBLE = np.dtype(np.float64)


def refuse_type(name: str, wanted: str, value: object) -> NoReturn:
    raise ArgumentError(f"{name} must be {wanted}, not {type(value).__name__}")


def instance(name: str, value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        article = "an" if kind.__name__[0] in "AEIOU" else "a"
        refuse_type(name, f"{article} {kind.__name__}", value)
    return value


def array(name: str, value: Any, *shapes: Shape) -> NDArray[Any]:
    """Finite numbers in one of the shapes, from a list or an array of NumPy, PyTorch or JAX."""
    try:
        if hasattr(value, "detach"):  # PyTorch's may have a gradient, or be on a GPU
            value = value.detach().cpu()
            value = (value.float() if "bfloat" in str(value.dtype) else value).numpy()
        elif hasattr(value, "__cuda_array_interface__") and hasattr(value, "get"):  # CuPy's
            value = value.get()
        made = np.asarray(value)
        if made.dtype.name == "bfloat16":
            made = made.astype(np.float32)
    except (TypeError, ValueError, RuntimeError) as cause:
        raise ArgumentError(f"{name} is not an array of numbers: {cause}") from None
    if made.dtype.kind not in "biuf":
        refuse_type(name, "made of real numbers", made.flat[0] if made.size else value)
    if shapes and made.shape not in shapes and not any(_fits(made, shape) for shape in shapes):
        wanted = " or ".join(str(shape).replace("'", "") for shape in shapes)
        raise ArgumentError(f"{name} must have the shape {wanted}, not {made.shape}")
    if made.dtype.kind == "f" and not np.isfinite(made).all():
        place = np.argwhere(~np.isfinite(made))[0].tolist() if made.ndim else []
        raise ArgumentError(f"{name}{place or ''} is {made[tuple(place)]}, but must be finite")
    return made


def _fits(made: NDArray[Any], shape: Shape) -> bool:
    return made.ndim == len(shape) and all(
        isinstance(wanted, str) or side == wanted
        for side, wanted in zip(made.shape, shape, strict=True)
    )


def floats(
    name: str, value: ArrayLike, *shapes: Shape, dtype: DTypeLike = np.float32
) -> NDArray[Any]:
    made = array(name, value, *shapes)
    if made.dtype.itemsize > 4 and made.size and np.abs(made).max() > np.finfo(np.float32).max:
        raise ArgumentError(f"{name} has a number that is too large")
    return np.require(made, dtype, ["C", "A", "E"])


def _is_plain_number(value: Any) -> bool:
    return (type(value) is float or type(value) is int) and -1e300 < value < 1e300


def number(name: str, value: Any) -> float:
    return float(value if _is_plain_number(value) else array(name, value, ()))


def whole(name: str, value: object, least: int = 0, most: int = 2**32 - 1) -> int:
    made = int(value) if isinstance(value, numbers.Integral) else number(name, value)
    if made != int(made) or not least <= made <= most:
        raise ArgumentError(f"{name} must be a whole number from {least} to {most}, not {made}")
    return int(made)


def index(value: object, count: int) -> int:
    """Of a list of `count`, from its end if it is negative."""
    if not isinstance(value, numbers.Integral):
        refuse_type("index", "one integer", value)
    if not -count <= int(value) < count:
        raise IndexOutOfRangeError(f"index {value} is out of range for {count}")
    return int(value) % count


def vector(name: str, value: object) -> tuple[float, float, float]:
    # NumPy's checks take longer than a camera's picture, so the usual kinds skip them.
    items = value if type(value) is tuple else ()
    if type(value) is np.ndarray and value.shape == (3,) and value.dtype.kind == "f":
        items = value.tolist()
    if len(items) != 3 or not all(map(_is_plain_number, items)):
        items = array(name, value, (3,)).tolist()
    x, y, z = items
    return float(x), float(y), float(z)


def vector_or_number(name: str, value: object) -> tuple[float, float, float]:
    return vector(name, np.broadcast_to(array(name, value, (3,), ()), 3))


def size(name: str, value: object) -> tuple[int, int]:
    width, height = (whole(name, side, 1) for side in array(name, value, (2,)))
    return width, height


def matrix(name: str, value: object) -> bytes:
    """A 4 x 4 matrix as the library's doubles. Its last row may be left out or off by rounding."""
    # A loop may move hundreds of objects for each picture, so the usual kind skips NumPy's checks.
    # The library refuses one that is not finite.
    if type(value) is np.ndarray and value.shape == (4, 4) and value.dtype.kind == "f":
        packed = (value if value.dtype is _DOUBLE else value.astype(_DOUBLE)).tobytes()
        if packed.endswith(_LAST_ROW):
            return packed
    given = array(name, value, (4, 4), (3, 4)).astype(np.float64)
    if len(given) == 4 and math.dist(given[3], (0, 0, 0, 1)) > 1e-6:
        raise ArgumentError(f"{name}'s last row must be 0, 0, 0, 1; it may be transposed")
    return np.vstack([given[:3], (0, 0, 0, 1)]).tobytes()


def read_only(rows: ArrayLike) -> NDArray[np.float64]:
    """For a copy, where a change in place would be lost without a word."""
    made = np.array(rows, np.float64)
    made.flags.writeable = False
    return made


def flag(name: str, value: object) -> bool:
    if not isinstance(value, bool | np.bool_):
        refuse_type(name, "True or False", value)
    return bool(value)


def text(name: str, value: object) -> str:
    made = instance(name, value, str)
    try:
        if b"\0" not in made.encode(errors="surrogateescape"):
            return made
    except UnicodeError:
        pass
    raise ArgumentError(f"{name} has a character that is no text: {made!r}")


def choice(name: str, value: object, *words: str) -> str:
    if not isinstance(value, str) or value not in words:
        raise ArgumentError(f"{name} must be one of {', '.join(map(repr, words))}, not {value!r}")
    return value


def path(name: str, value: object) -> str:
    if not isinstance(value, str | bytes | os.PathLike):
        refuse_type(name, "a path", value)
    return text(name, os.fsdecode(value))


def settle(frozen: object, **fields: object) -> None:
    """Gives a frozen dataclass its checked values."""
    vars(frozen).update(fields)


class Unpicklable:
    """For what lives in the library's memory, and has no file to be read from again."""

    def __reduce__(self) -> NoReturn:
        raise ArgumentError(
            f"a {type(self).__name__} cannot be sent to another process; make it there, for "
            "example in the first call of a Dataset's __getitem__"
        )
