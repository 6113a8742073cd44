"""Devices, and rendering on them."""

import contextlib
import os
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias, overload

from numpy.typing import NDArray

from . import _core, _options, _values
from ._calls import Worker, interruptibly
from ._camera import Camera
from ._cuda import CudaArray
from ._errors import ArgumentError, warn
from ._frame import Frame, frame_of
from ._images import Environment, native_environment
from ._loaders import missing_loaders
from ._mesh import Mesh, is_trimesh
from ._progress import Progress, ProgressBar
from ._scene import Asset, Scene, load_scene
from ._values import FilePath

Subject: TypeAlias = Scene | FilePath | Asset | Mesh
Cameras: TypeAlias = Camera | Iterable[Camera] | None
Show: TypeAlias = bool | Callable[[Progress], object]

# Options whose files only the whole job of `raypool render` writes.
_OF_FILES = ("checkpoint", "stats", "trace")
_OF_NO_COST = ("seed", "env_rotation")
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
        for name in "device", *_OF_FILES:
            if options.get(name) is not None:
                raise ArgumentError(f"{name} is an option of raypool.render, not of a Renderer's")
        _values.choice("output", output, "numpy", "cuda")
        return self._render(_Request(scene, cameras, options), output == "cuda", progress)

    def _render(self, request: "_Request", to_cuda: bool, progress: Show) -> Frame[Any]:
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
        with _shown(progress) as show:
            frames = self._worker.call(
                lambda watch: native.render(*arguments, *next_frame, job, to_cuda, flatten, watch),
                show,
                is_brief,
            )
        if time.perf_counter() - began < _BRIEF_SECONDS:
            self._brief_work = work
        return frame_of(frames, request.is_many)

    def _keep_environment(self, request: "_Request") -> None:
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


class _Request:
    """The checked arguments of one render."""

    def __init__(self, subject: object, cameras: Cameras, options: dict[str, Any]) -> None:
        if cameras is None and isinstance(options.get("camera"), Camera):
            cameras = options.pop("camera")
        self.cameras = _cameras_of(cameras)
        self._take_next_frame(options.pop("next_scene", None), options.pop("next_cameras", None))
        has_rig = _options.asks_for_rig(options)
        self.is_many = has_rig or not (cameras is None or isinstance(cameras, Camera))

        self._scene = None if isinstance(subject, str | os.PathLike) else _scene_of(subject)
        self.job = job = _core.Job() if self._scene is None else self._scene._loaded_with.copy()
        if self._scene is None:
            job.set("input", _values.path("scene", subject), False)
        self._seeds = options.pop("seed") if _options.is_list(options.get("seed")) else None
        own = _environment_of(options.get("env"))
        self.environment = own
        if own is not None:
            job.set_environment(own)
            del options["env"]
        typed = _options.apply(job, options, has_rig)
        # What decides how long it takes, besides the scene and the environment.
        self.work = len(self.cameras), [one for one in typed if one[0] not in _OF_NO_COST]
        loaded = None if self._scene is None else self._scene._native
        job.apply_files(loaded, has_rig, bool(self.cameras))
        job.check()

    def _take_next_frame(self, scene: object, cameras: object) -> None:
        if scene is not None and not isinstance(scene, Scene):
            _values.refuse_type("next_scene", "a Scene", scene)
        self.next_scenes = [] if scene is None else [scene._native.copy()]
        self.next_cameras = _cameras_of(cameras, "next_cameras")
        if scene is not None and not self.cameras:
            raise ArgumentError("next_scene needs cameras")
        if self.next_cameras and len(self.next_cameras) != len(self.cameras):
            raise ArgumentError("next_cameras must have one for each of cameras")
        if scene is not None:
            self.next_cameras = self.next_cameras or self.cameras

    def is_of_one_file(self) -> bool:
        return self._scene is None and not self.cameras and not self.is_many

    def scene(self) -> Scene:
        return load_scene(self.job.copy()) if self._scene is None else self._scene

    def seeds(self) -> list[int]:
        count = len(self.cameras)
        if self._seeds is None:
            first = int(self.job.text("seed"))
            return [(first + i) % 2**32 for i in range(count)]
        if count == 0:
            raise ArgumentError("seed may be a list only where cameras are given")
        return [_values.whole("seed", one) for one in _values.array("seed", self._seeds, (count,))]


def _cameras_of(given: object, name: str = "cameras") -> list[Camera]:
    if given is None or isinstance(given, Camera):
        return [] if given is None else [given]
    if not isinstance(given, Iterable) or isinstance(given, str):
        _values.refuse_type(name, "a Camera or a list of them", given)
    cameras = list(given)
    if not cameras:
        raise ArgumentError(f"{name} is empty")
    for i, camera in enumerate(cameras):
        if not isinstance(camera, Camera):
            _values.refuse_type(f"{name}[{i}]", "a Camera", camera)
    return cameras


def _scene_of(subject: object) -> Scene:
    if isinstance(subject, Scene):
        return subject
    if not isinstance(subject, Asset | Mesh) and not is_trimesh(subject):
        _values.refuse_type("scene", "a Scene, a path, an Asset or a Mesh", subject)
    scene = Scene()
    scene.add(subject)
    return scene


def _environment_of(env: Any) -> _core.Environment | None:
    """Nothing for a path, a word or a colour, which are the table's to read."""
    if isinstance(env, Environment):
        return env._native
    if _options.is_list(env) and (values := _values.array("env", env)).ndim > 1:
        return native_environment("env", values)
    return None


@contextlib.contextmanager
def _shown(progress: Show) -> Iterator[Callable[[Progress], object] | None]:
    if callable(progress):
        yield progress
    elif _values.flag("progress", progress):
        with contextlib.closing(ProgressBar()) as bar:
            yield bar
    else:
        yield None


@overload
def render(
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
    scene: Subject,
    /,
    cameras: Cameras = None,
    *,
    output: FilePath = "numpy",
    progress: Show = False,
    **options: Any,
) -> Frame[NDArray[Any]]: ...


def render(
    scene: Subject,
    /,
    cameras: Cameras = None,
    *,
    output: FilePath = "numpy",
    progress: Show = False,
    **options: Any,
) -> Frame[Any]:
    """Opens a device, renders once, and closes it. In a loop, keep a `Renderer` instead.

    It takes what `Renderer.render` does, and `device`. For one picture of a file, it can also do
    all that `raypool render` does: `output` may name a file, and `checkpoint`, `stats` and `trace`
    work too.
    """
    request = _Request(scene, cameras, options)
    place = _values.path("output", output)
    is_file = place not in ("numpy", "cuda")
    if is_file and not Path(place).suffix:
        raise ArgumentError(f'output must be "numpy", "cuda" or a picture\'s file, not {place!r}')
    if not is_file and not any(request.job.text(name) for name in _OF_FILES):
        with Renderer(request.job.text("device")) as renderer:
            return renderer._render(request, place == "cuda", progress)

    if not request.is_of_one_file() or place == "cuda":
        raise ArgumentError(
            "a file as output, checkpoint, stats and trace are for one picture of a scene's file, "
            "with no Camera, on the host; use Frame.save"
        )
    if is_file:
        request.job.set("output", place, False)
    missing_loaders()
    with _shown(progress) as show:
        frames = Worker().call(lambda watch: _core.run_render(request.job, watch), show)
    return frame_of(frames, is_many=False)


render.__doc__ = (render.__doc__ or "") + _options.describe_settings()
