"""The arguments of a render."""

import os
from collections.abc import Iterable
from typing import Any, TypeAlias

from . import _core, _options, _values
from ._asset import Asset
from ._camera import Camera
from ._errors import ArgumentError
from ._images import Environment, native_environment
from ._mesh import Mesh, is_trimesh
from ._scene import Scene, load_scene
from ._values import FilePath

Subject: TypeAlias = Scene | FilePath | Asset | Mesh
Cameras: TypeAlias = Camera | Iterable[Camera] | None

# Options whose files only the whole job of `raypool render` writes.
OF_FILES = ("checkpoint", "stats", "trace")
_OF_NO_COST = ("seed", "env_rotation")


class Request:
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
