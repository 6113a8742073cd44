"""Devices, and rendering on them."""

import contextlib
import time
from pathlib import Path
from typing import Any, Literal, NamedTuple, overload

from numpy.typing import NDArray

from . import _core, _values
from ._calls import Worker, interruptibly
from ._cuda import CudaArray
from ._errors import ArgumentError, warn
from ._frame import Frame, frame_of
from ._loaders import missing_loaders
from ._progress import Show, showing
from ._request import OF_FILES, Cameras, Request, Subject

_BRIEF_SECONDS = 0.01


class Device(NamedTuple):
    """A Vulkan device, or the reference renderer."""

    index: int  # type: ignore[assignment]
    name: str
    uuid: str
    type: str  # "discrete", "integrated", "virtual", "software", "other", or the reference's "cpu"
    driver: str
    memory_bytes: int
    problem: str  # why raypool cannot use it; empty if it can


def devices() -> list[Device]:
    """Every Vulkan device."""
    missing_loaders()
    return [Device(**fields) for fields in interruptibly(_core.devices)]


class Renderer:
    """Renders on one device. Keep it from call to call.

    It holds the compiled shaders and the last scene, and sends the device only what differs.
    `device` is "auto", "gpu", "reference", or a device's index, UUID or part of its name. Calls
    from several threads take turns.
    """

    device: Device

    def __init__(self, device: str | int = "auto") -> None:
        self._asked = (
            _values.text("device", device)
            if isinstance(device, str)
            else str(_values.whole("device", device))
        )
        missing_loaders()
        self._worker = Worker()
        self._environment: tuple[object, _core.Environment] | None = None
        self._brief_work: object = None  # of the last call, if that was brief
        native = self._worker.call(lambda _: _core.Renderer(self._asked))
        self._native: _core.Renderer | None = native
        self.device = Device(**native.device())
        if device == "auto" and self.device.type == "software":
            warn(f"no usable GPU; rendering in software on {self.device.name}")

    @overload
    def render(
        self,
        scene: Subject,
        /,
        cameras: Cameras = None,
        *,
        output: Literal["cuda"],
        progress: Show = False,
        **options: Any,
    ) -> Frame[CudaArray]: ...

    @overload
    def render(
        self,
        scene: Subject,
        /,
        cameras: Cameras = None,
        *,
        output: Literal["numpy"] = "numpy",
        progress: Show = False,
        **options: Any,
    ) -> Frame[NDArray[Any]]: ...

    def render(
        self,
        scene: Subject,
        /,
        cameras: Cameras = None,
        *,
        output: str = "numpy",
        progress: Show = False,
        **options: Any,
    ) -> Frame[Any]:
        """Renders a `Scene`, a file, an `Asset` or a `Mesh`.

        A list of cameras, or a rig such as `turntable=36`, gives arrays with a first axis. With no
        camera, the options choose one as on the command line. Camera i has the noise of the seed
        `seed + i`, unless `seed` is a list. With `output="cuda"` the arrays stay on the GPU.
        `progress` is True for a bar, or a function that is called with a `Progress`.
        `env` may also be an `Environment` or its array. The AOV "flow" leads to `next_scene`, an
        edited copy of the scene, and to `next_cameras`, if either is given.
        """
        for name in "device", *OF_FILES:
            if options.get(name) is not None:
                raise ArgumentError(f"{name} is an option of raypool.render, not of a Renderer's")
        _values.choice("output", output, "numpy", "cuda")
        return self._render(Request(scene, cameras, options), output == "cuda", progress)

    def _render(self, request: Request, to_cuda: bool, progress: Show) -> Frame[Any]:
        native, job = self._native, request.job
        if native is None:
            raise ArgumentError("the renderer is closed")
        self._keep_environment(request)
        scene = request.scene()
        seeds = request.seeds()
        # The call may outlast this one, so it gets a copy of the scene. A file that is as it was
        # loaded is flattened, as on the command line, which makes the bytes the same.
        arguments = scene._native.copy(), request.cameras, seeds
        next_frame = request.next_cameras, request.next_scenes
        flatten = scene._is_as_loaded
        # The same work again, with only objects and cameras moved, has nothing to build or compile.
        work = request.work, request.environment, scene._contents, to_cuda
        is_brief = work == self._brief_work
        self._brief_work = None
        began = time.perf_counter()
        with showing(progress) as show:
            frames = self._worker.call(
                lambda watch: native.render(*arguments, *next_frame, job, to_cuda, flatten, watch),
                show,
                is_brief,
            )
        if time.perf_counter() - began < _BRIEF_SECONDS:
            self._brief_work = work
        return frame_of(frames, request.is_many)

    def _keep_environment(self, request: Request) -> None:
        """Gives the job the last call's map if it names the same, so the device keeps its copy."""
        name = request.job.text("env") if request.environment is None else ""
        if not name:
            return
        key: object = name
        with contextlib.suppress(OSError):
            status = Path(name).stat()
            key = status.st_dev, status.st_ino, status.st_mtime_ns, status.st_size
        kept = self._environment
        if kept is None or kept[0] != key:
            read = request.job.read_environment
            kept = self._environment = key, self._worker.call(lambda _: read())
        request.environment = kept[1]
        request.job.set_environment(kept[1])

    def close(self) -> None:
        """Frees the device's memory now. Frames stay whole."""
        self._native = self._environment = self._brief_work = None

    def __enter__(self) -> "Renderer":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        return Renderer, (self._asked,)

    def __repr__(self) -> str:
        return f"<raypool.Renderer on {self.device.name}>"
