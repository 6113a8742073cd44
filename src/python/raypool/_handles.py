"""What is in a scene. Each of these reads and edits its scene, and holds nothing itself."""

import dataclasses
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core, _values
from ._calls import claim_process
from ._errors import ArgumentError
from ._materials import Light, Material, material_of

if TYPE_CHECKING:
    from ._scene import Scene

Value = TypeVar("Value", Material, Light)


class Handle:
    __slots__ = ("_id", "_scene")

    def __init__(self, scene: "Scene", number: int) -> None:
        self._scene = scene
        self._id = number

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and (other._scene, other._id) == (self._scene, self._id)

    def __hash__(self) -> int:
        return hash((self._scene, self._id))

    def __repr__(self) -> str:
        return f"<raypool.{type(self).__name__} {self._id}>"

    def _id_in(self, scene: "Scene", name: str) -> int:
        if scene is not self._scene:
            raise ArgumentError(f"{name} belongs to another scene")
        return self._id


class Object(Handle):
    """An asset or a mesh that was added to a scene, or a node of the scene's file."""

    __slots__ = ()

    def _field(self, name: str) -> Any:
        return self._scene._native.object(self._id)[name]

    @property
    def id(self) -> int:
        """Its value in `Frame.object_id`."""
        return self._id

    @property
    def name(self) -> str:
        """As it was added, or its node's."""
        return str(self._field("name"))

    @property
    def category(self) -> str:
        """As it was added."""
        return str(self._field("category"))

    @property
    def transform(self) -> NDArray[np.float64]:
        """To the world, even for a node of a file. Assign it as a whole."""
        return _values.read_only(self._field("transform"))

    @transform.setter
    def transform(self, matrix: ArrayLike) -> None:
        rows = _values.matrix("transform", matrix)
        self._scene._edit(only_moves=True).set_transform(self._id, rows)

    @property
    def bounds(self) -> NDArray[np.float64]:
        """The lowest and the highest corner of the least box around it, in the world."""
        claim_process()
        corners = self._scene._native.bounds(self._id)
        if corners is None:
            raise ArgumentError(f"object {self._id} shows no triangles")
        return _values.read_only(corners)

    @property
    def nodes(self) -> dict[int, str]:
        """The names of its model's nodes, by the numbers that `Hits.node` has."""
        return dict(self._scene._native.node_names(self._id))

    @property
    def visible(self) -> bool:
        """A hidden object casts no shadow."""
        return bool(self._field("visible"))

    @visible.setter
    def visible(self, shown: bool) -> None:
        self._scene._edit().set_visible(self._id, _values.flag("visible", shown))

    @property
    def materials(self) -> list["SceneMaterial"]:
        """Those that it shows. All objects of one asset share them."""
        return [SceneMaterial(self._scene, number) for number in self._field("materials")]

    @property
    def material(self) -> "SceneMaterial":
        """Its only material. Assigning one covers all of this object, and no other."""
        shown = self.materials
        if len(shown) != 1:
            raise ArgumentError(f"object {self._id} has {len(shown)} materials; use `materials`")
        return shown[0]

    @material.setter
    def material(self, material: "Material | SceneMaterial") -> None:
        self._scene._edit().set_material(self._id, material_argument(self._scene, material))

    def pose(self, animation: str | int | None = None, at: float | None = None) -> None:
        """Poses its asset or file by a clip, `at` seconds into it. With neither, it is at rest."""
        if animation is not None and not isinstance(animation, str):
            animation = str(_values.whole("animation", animation))
        clip = None if animation is None else _values.text("animation", animation)
        seconds = None if at is None else _values.number("at", at)
        self._scene._edit().set_pose(self._id, (clip, seconds))

    def change_node(
        self, name: str, *, transform: ArrayLike | None = None, visible: bool | None = None
    ) -> None:
        """Hides the nodes of this name in its asset or file, or places them in that file's axes."""
        rows = None if transform is None else _values.matrix("transform", transform)
        shown = None if visible is None else _values.flag("visible", visible)
        self._scene._edit().change_nodes(self._id, _values.text("name", name), (rows, shown))


class _ValueHandle(Handle, Generic[Value]):
    """Has the fields of its value as attributes, which can be assigned."""

    __slots__ = ()

    def _read(self) -> Value:
        raise NotImplementedError

    def _write(self, scene: _core.Scene, value: object) -> None:
        raise NotImplementedError

    @property
    def value(self) -> Value:
        """All of its fields as they are now."""
        return self._read()

    @value.setter
    def value(self, value: Value) -> None:
        self._write(self._scene._edit(), value)

    def update(self, **changes: Any) -> None:
        """Changes several fields at once."""
        value = self._read()
        for name in changes.keys() - vars(value).keys():
            raise ArgumentError(f"a {type(value).__name__} has no field {name!r}")
        self.value = dataclasses.replace(value, **changes)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._read(), name)

    def __setattr__(self, name: str, value: Any) -> None:
        if hasattr(type(self), name):
            object.__setattr__(self, name, value)
        else:
            self.update(**{name: value})


class SceneMaterial(_ValueHandle[Material]):
    """A material of a scene. `fabric.roughness = 0.3` changes it for every object that has it."""

    __slots__ = ()

    def _read(self) -> Material:
        return material_of(self._scene._native.material(self._id))

    def _write(self, scene: _core.Scene, value: object) -> None:
        scene.change_material(self._id, _values.instance("value", value, Material))

    @property
    def id(self) -> int:
        """Its value in `Frame.material_id`, which may change when a material leaves the scene."""
        self._scene._native.material(self._id)  # raises if it has left
        return _label_of(self._id, self._scene._native.materials())


class SceneLight(_ValueHandle[Light]):
    """A light that was added to a scene. `key.intensity = 20` changes it."""

    __slots__ = ()

    def _read(self) -> Light:
        return Light(**self._scene._native.light(self._id))

    def _write(self, scene: _core.Scene, value: object) -> None:
        scene.change_light(self._id, _values.instance("value", value, Light))

    @property
    def id(self) -> int:
        """An area light's value in `Frame.object_id`, and 0 for any other."""
        self._scene._native.light(self._id)  # raises if it was removed
        return _label_of(self._id, self._scene._native.lights())


def _label_of(number: int, entries: tuple[dict[str, Any], ...]) -> int:
    return next(int(entry["label"]) for entry in entries if entry["id"] == number)


def material_argument(scene: "Scene", material: object) -> Material | int:
    if isinstance(material, SceneMaterial):
        return material._id_in(scene, "material")
    return _values.instance("material", material, Material)
