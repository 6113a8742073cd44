"""Results in an NVIDIA GPU's memory."""

import math
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _core, _values
from ._calls import claim_process

_DLPACK_CUDA = 2


class CudaArray(_values.Unpicklable):
    """An array in CUDA's memory, for `torch.from_dlpack`, `jax.numpy.from_dlpack` and the like.

    It is complete, so any stream may use it at once. Tensors share its memory, and keep it alive.
    """

    shape: tuple[int, ...]
    dtype: np.dtype[Any]

    def __init__(
        self, memory: _core.CudaMemory, shape: tuple[int, ...], dtype: DTypeLike, offset: int = 0
    ) -> None:
        self._memory = memory
        self._offset = offset  # in bytes
        self.shape = shape
        self.dtype = np.dtype(dtype)

    @property
    def ndim(self) -> int:
        """The number of axes."""
        return len(self.shape)

    def __len__(self) -> int:
        return self.shape[0]

    def __getitem__(self, index: int) -> "CudaArray":
        """A view of one element of the first axis. Slice a tensor for more."""
        rest = self.shape[1:]
        skipped = _values.index(index, len(self)) * math.prod(rest) * self.dtype.itemsize
        return CudaArray(self._memory, rest, self.dtype, self._offset + skipped)

    def numpy(self) -> NDArray[Any]:
        """A copy in the host's memory."""
        claim_process()
        copy = np.empty(self.shape, self.dtype)
        self._memory.read(self._offset, copy)
        return copy

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a CudaArray cannot reach the host without a copy")
        return self.numpy().astype(self.dtype if dtype is None else dtype, copy=False)

    def __dlpack__(self, **request: Any) -> Any:
        claim_process()
        view = self._memory.export(self._offset, self.shape, self.dtype.kind == "u")
        return view.__dlpack__(**request)

    def __dlpack_device__(self) -> tuple[int, int]:
        return _DLPACK_CUDA, self._memory.device

    @property
    def __cuda_array_interface__(self) -> dict[str, Any]:
        data = self._memory.address() + self._offset, False
        return {"shape": self.shape, "typestr": self.dtype.str, "data": data, "version": 3}

    def __repr__(self) -> str:
        return f"<raypool.CudaArray {self.shape} of {self.dtype} on cuda:{self._memory.device}>"
