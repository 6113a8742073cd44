"""Scenes, and how to edit them."""

from collections.abc import Iterable
from types import SimpleNamespace
from typing import Any, NoReturn, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core, _options, _values
from ._asset import Asset, SceneInfo, info_of, warn_of
from ._calls import claim_process, interruptibly
from ._camera import Camera, camera_of
from ._errors import ArgumentError
from ._handles import Object, SceneLight, SceneMaterial, material_argument
from ._materials import Light, Material
from ._mesh import Mesh, is_trimesh
from ._placing import Hits, Landing, cast_rays
from ._values import FilePath, Vector


def transform(
    position: Vector = (0, 0, 0), rotation: Vector = (0, 0, 0), scale: Vector | float = 1
) -> NDArray[np.float64]:
    """The matrix that scales, then turns by degrees about X, Y and Z in turn, and then moves."""
    return np.array(
        _core.transform(
            _values.vector("position", position),
            _values.vector("rotation", rotation),
            _values.vector_or_number("scale", scale),
        )
    )


class Scene(_values.Unpicklable):
    """Objects, materials and lights. An edit that raises changes nothing."""

    def __init__(self, *given: NoReturn) -> None:
        if given:
            raise ArgumentError("a Scene begins empty; to read a file, use Scene.load(path)")
        self._native = _core.Scene()
        self._loaded_with = _core.Job()
        self._is_as_loaded = False
        self._contents = object()  # a new one after any edit but a move

    @classmethod
    def load(cls, path: FilePath, **options: Any) -> "Scene":
        """Reads a model, each of whose nodes that has triangles is an object, or a scene file.

        A scene file's settings, such as its camera, apply whenever the scene is rendered.

        The options are those of `render` that shape a file, such as `normalize`, `variant`,
        `animation`, `at`, `clay`, `sun` and `allow`.
        """
        job = _options.job_of_file(path, options)
        job.read_all_uvs()
        return load_scene(job)

    def save(self, path: FilePath, camera: Camera | None = None, **options: Any) -> None:
        """Writes a scene file, from which `load`, `render` and the commands give the same picture.

        The options are those of `render`, and join those of the file that it was loaded from.
        Meshes and textures from arrays go into the folder NAME.files beside it.
        """
        if isinstance(camera, str | int):
            camera, options["camera"] = None, camera
        if camera is not None:
            _values.instance("camera", camera, Camera)
        if _options.is_list(options.get("env")) and np.ndim(options["env"]) > 1:
            raise ArgumentError("env is an array, but a scene file can only name a map's file")
        job = self._loaded_with.copy()
        _options.apply(job, options)
        job.apply_files(self._native, False, camera is not None)
        job.check()
        claim_process()
        self._native.save(_values.path("path", path), job, camera)

    def copy(self) -> "Scene":
        """A scene that can be edited apart from this one. They share their meshes and textures."""
        made = Scene()
        vars(made).update(vars(self), _native=self._native.copy())
        return made

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> "Scene":
        return self.copy()

    def _edit(self, only_moves: bool = False) -> _core.Scene:
        claim_process()
        if self._is_as_loaded or not only_moves:
            self._contents = object()
        self._is_as_loaded = False
        return self._native

    @overload
    def add(self, item: Light) -> SceneLight: ...  # type: ignore[overload-overlap]

    @overload
    def add(
        self,
        item: object,
        *,
        transform: ArrayLike | None = None,
        material: Material | SceneMaterial | None = None,
        name: str = "",
        category: str = "",
        parts: bool = False,
    ) -> Object: ...

    def add(
        self,
        item: object,
        *,
        transform: ArrayLike | None = None,
        material: Material | SceneMaterial | None = None,
        name: str = "",
        category: str = "",
        parts: bool = False,
    ) -> Object | SceneLight:
        """Adds an `Asset`, a `Mesh`, a `trimesh.Trimesh` or a `Light`.

        A `material` covers all of it. An asset is one object, but with `parts` each of its nodes
        is an object too, and `Frame.object_id` shows those.
        """
        if isinstance(item, Light):
            if transform is not None or material is not None or name or category or parts:
                raise ArgumentError("item is a Light, which has its own position, color and name")
            return SceneLight(self, self._edit().add_light(item))
        options = SimpleNamespace(
            transform=_values.IDENTITY
            if transform is None
            else _values.matrix("transform", transform),
            name=_values.text("name", name),
            category=_values.text("category", category),
            parts=_values.flag("parts", parts),
        )
        cover = None if material is None else material_argument(self, material)
        if isinstance(item, Asset):
            if isinstance(cover, int):
                self._native.material(cover)  # raises, before any edit, if it has left
            number = self._edit().add_asset(item._native, options)
            if cover is not None:
                self._native.set_material(number, cover)
            return Object(self, number)
        if is_trimesh(item):
            item = Mesh.from_trimesh(item)
        if not isinstance(item, Mesh):
            _values.refuse_type("item", "an Asset, a Mesh, a trimesh.Trimesh or a Light", item)
        if cover is None:
            cover = material_argument(self, item.material)
        return Object(self, self._edit().add_mesh(item._native, cover, options))

    def remove(self, item: Object | SceneLight) -> None:
        """Takes out an object or a light. Its id is never given again."""
        if isinstance(item, Object):
            self._edit().remove_object(item._id_in(self, "item"))
        elif isinstance(item, SceneLight):
            self._edit().remove_light(item._id_in(self, "item"))
        else:
            _values.refuse_type("item", "what `add` returned", item)

    @property
    def objects(self) -> list[Object]:
        """All of them."""
        return [Object(self, number) for number in self._native.objects()]

    @property
    def materials(self) -> list[SceneMaterial]:
        """All that its objects have."""
        return [SceneMaterial(self, entry["id"]) for entry in self._native.materials()]

    @property
    def lights(self) -> list[SceneLight]:
        """Those that were added. A file's own follow the options of `load`."""
        return [SceneLight(self, entry["id"]) for entry in self._native.lights()]

    @property
    def cameras(self) -> list[Camera]:
        """Those of its file."""
        claim_process()
        return [camera_of(fields) for fields in self._native.cameras()]

    @property
    def info(self) -> SceneInfo:
        """Counts and bounds. They are measured anew after each edit, so keep this out of loops."""
        claim_process()
        return info_of(self._native.info())

    def object(self, id: int) -> Object:
        """The object that has this value in `Frame.object_id`."""
        return Object(self, self._native.object(_values.whole("id", id))["id"])

    def find(self, name: str) -> list[Object]:
        """The objects of this name."""
        return [Object(self, one) for one in self._native.find_objects(_values.text("name", name))]

    def find_materials(self, name: str) -> list[SceneMaterial]:
        """The materials of this name."""
        wanted = _values.text("name", name)
        found = (entry for entry in self._native.materials() if entry["name"] == wanted)
        return [SceneMaterial(self, entry["id"]) for entry in found]

    def rest(self, item: Object, floor: float | None = None) -> Landing | None:
        """Lowers an object, without turning it, until it touches another or the height `floor`.

        One that overlaps another or starts under the floor is first lifted clear. With
        nothing below it and no floor, it stays where it is and the result is None.
        """
        height = None if floor is None else _values.number("floor", floor)
        landing = self._edit(only_moves=True).rest(self._id_of("item", item), height)
        if landing is None:
            return None
        fall, support = landing
        return Landing(fall, None if support is None else Object(self, support))

    def overlap(self, first: Object, second: Object) -> bool:
        """Whether their surfaces cross, or one is inside the other. To touch is not to overlap."""
        claim_process()
        return self._native.overlap(self._id_of("first", first), self._id_of("second", second))

    def overlaps(self, item: Object) -> list[Object]:
        """All visible objects that overlap this one."""
        claim_process()
        return [Object(self, one) for one in self._native.overlaps(self._id_of("item", item))]

    def cast_rays(
        self,
        origins: ArrayLike,
        directions: ArrayLike,
        *,
        max_distance: ArrayLike = np.inf,
        ignore: Object | Iterable[Object] = (),
    ) -> Hits:
        """The nearest hit of each ray. The arrays broadcast, with x, y and z as the last axis."""
        ignored = ignore if isinstance(ignore, Iterable) else [ignore]
        ids = [self._id_of("ignore", one) for one in ignored]
        return cast_rays(self._native, origins, directions, max_distance, ids)

    def _id_of(self, name: str, item: Object) -> int:
        return _values.instance(name, item, Object)._id_in(self, name)

    def orbit(
        self,
        azimuth: float = 30,
        elevation: float = 20,
        distance: float | None = None,
        *,
        fov: float = 40,
        aspect_ratio: float = 1,
    ) -> Camera:
        """A camera that looks at the scene's centre, by default from as near as crops nothing."""
        orbit = SimpleNamespace(
            azimuth=_values.number("azimuth", azimuth),
            elevation=_values.number("elevation", elevation),
            distance=None if distance is None else _values.number("distance", distance),
            fov=_values.number("fov", fov),
        )
        ratio = _values.number("aspect_ratio", aspect_ratio)
        claim_process()
        return camera_of(self._native.frame(orbit, ratio), aspect_ratio=ratio)

    def __repr__(self) -> str:
        return f"<raypool.Scene of {len(self._native.objects())} objects>"


def load_scene(job: _core.Job) -> Scene:
    """Loads `job`'s input."""

    def load() -> tuple[_core.Scene, dict[str, Any]]:
        native = _core.Scene.load(job)
        return native, native.info()

    made = Scene()
    made._native, info = interruptibly(load)
    made._loaded_with = job
    made._is_as_loaded = True
    warn_of(info_of(info))
    return made
