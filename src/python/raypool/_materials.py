"""Materials and lights. Both never change; `dataclasses.replace` makes a changed copy."""

import dataclasses
from dataclasses import KW_ONLY, dataclass
from types import SimpleNamespace
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _core, _values
from ._errors import ArgumentError
from ._images import Texture, TextureMap, as_texture, texture_of
from ._values import FilePath, Vector

Color: TypeAlias = Vector | float  # linear red, green and blue, or one number for all three
Image: TypeAlias = TextureMap | Texture | NDArray[Any] | FilePath | None


@dataclass(frozen=True, kw_only=True, repr=False)
class Material:
    """glTF's material with its extensions. The default is a rough white dielectric.

    Numbers lie from 0 to 1 unless a comment says otherwise. Each texture multiplies its number, and
    may be a `TextureMap`, a `Texture`, an array or a path.
    """

    name: str = ""
    base_color: Color = (1.0, 1.0, 1.0)
    metallic: float = 0.0
    roughness: float = 1.0
    specular: float = 1.0  # with no metallic, 0 leaves a matte surface
    specular_color: Color = (1.0, 1.0, 1.0)  # 0 or more
    emission: Color = (0.0, 0.0, 0.0)  # radiance, 0 or more
    normal_scale: float = 1.0  # any
    alpha: float = 1.0  # counts unless alpha_mode is "opaque"
    alpha_mode: Literal["opaque", "mask", "blend"] = "opaque"
    alpha_cutoff: float = 0.5  # any
    double_sided: bool = True  # else camera rays pass through its back
    emits_from_back: bool = False
    unlit: bool = False  # shows its base colour, and scatters nothing

    ior: float = 1.5  # 1 or more
    transmission: float = 0.0
    solid: bool = False  # it bounds a volume; else it is a thin wall
    absorption: Color = (0.0, 0.0, 0.0)  # per metre inside a solid, 0 or more
    dispersion: float = 0.0  # 20 / Abbe's number, 0 or more
    diffuse_transmission: float = 0.0
    diffuse_transmission_color: Color = (1.0, 1.0, 1.0)

    clearcoat: float = 0.0
    clearcoat_roughness: float = 0.0
    clearcoat_normal_scale: float = 1.0  # any
    sheen_color: Color = (0.0, 0.0, 0.0)
    sheen_roughness: float = 0.0
    anisotropy: float = 0.0
    anisotropy_rotation: float = 0.0  # in radians, as in glTF
    iridescence: float = 0.0
    iridescence_ior: float = 1.3  # 1 or more
    thinnest_film_nm: float = 100.0  # these two are 0 or more
    thickest_film_nm: float = 400.0

    base_color_texture: Image = None  # sRGB colour, and alpha
    metallic_roughness_texture: Image = None  # green is roughness, blue is metallic
    normal_texture: Image = None
    emission_texture: Image = None  # sRGB
    specular_texture: Image = None  # alpha
    specular_color_texture: Image = None  # sRGB
    transmission_texture: Image = None  # red
    diffuse_transmission_texture: Image = None  # alpha
    diffuse_transmission_color_texture: Image = None  # sRGB
    clearcoat_texture: Image = None  # red
    clearcoat_roughness_texture: Image = None  # green
    clearcoat_normal_texture: Image = None
    sheen_color_texture: Image = None  # sRGB
    sheen_roughness_texture: Image = None  # alpha
    anisotropy_texture: Image = None  # a direction in red and green, times blue
    iridescence_texture: Image = None  # red
    film_thickness_texture: Image = None  # green, from the thinnest to the thickest

    def __post_init__(self) -> None:
        changed = {
            name: _checked_input(name, value)
            for name, value in vars(self).items()
            if value is not _DEFAULTS[name]
        }
        _values.settle(self, **changed)
        if not changed or _fault_of(changed) is None:
            return
        for name, value in changed.items():
            if (fault := _fault_of({name: value})) is not None:
                raise ArgumentError(f"{name}={value}: {fault}")

    def __repr__(self) -> str:
        changed = [f"{key}={own!r}" for key, own in vars(self).items() if own != _DEFAULTS[key]]
        return f"Material({', '.join(changed)})"


_DEFAULTS = {field.name: field.default for field in dataclasses.fields(Material)}


def _checked_input(name: str, value: Any) -> object:
    default = _DEFAULTS[name]
    if default is None:
        return value if isinstance(value, TextureMap) else TextureMap(as_texture(name, value))
    if name == "alpha_mode":
        return _values.choice(name, value, "opaque", "mask", "blend")
    checks: dict[type, Any] = {
        str: _values.text,
        bool: _values.flag,
        float: _values.number,
        tuple: _values.vector_or_number,
    }
    return checks[type(default)](name, value)


def _fault_of(inputs: dict[str, object]) -> ArgumentError | None:
    try:
        _core.check_material(SimpleNamespace(**_DEFAULTS | inputs))
    except ArgumentError as fault:
        return fault
    return None


def material_of(fields: dict[str, Any]) -> Material:
    """From the library's description of one."""
    for name, use in fields.items():
        if isinstance(use, dict):
            fields[name] = TextureMap(texture_of(use.pop("texture")), **use)
    return Material(**fields)


@dataclass(frozen=True)
class Light:
    """A light to add to a scene. With one, the default environment is black."""

    type: Literal["point", "spot", "sun", "area"] = "point"
    _: KW_ONLY
    position: Vector = (0.0, 1.0, 0.0)
    target: Vector = (0.0, 0.0, 0.0)  # all but a point light shine from `position` towards this
    color: Color = (1.0, 1.0, 1.0)
    intensity: float = 1.0  # candela; lux for a sun, and radiance for an area light
    size: Vector | float = 1.0  # an area light's width and height, or the side of a square
    up: Vector = (0.0, 1.0, 0.0)  # an area light's height runs as near to this as it can
    radius: float = 0.0  # of a point or a spot
    angle: float = 0.0  # a sun's full width in degrees; the real one's is 0.53
    inner_cone: float = 0.0  # a spot fades between these two angles from its axis
    outer_cone: float = 45.0  # at most 90
    range: float | None = None  # how far a point or a spot reaches
    visible: bool = False  # to the camera; reflections show it in any case
    name: str = ""

    def __post_init__(self) -> None:
        fields = vars(self)
        _values.choice("type", self.type, "point", "spot", "sun", "area")
        _values.text("name", self.name)
        for name in "position", "target", "up":
            fields[name] = _values.vector(name, fields[name])
        fields["color"] = _values.vector_or_number("color", self.color)
        fields["size"] = tuple(map(float, _values.array("size", self.size, (2,), ()) * np.ones(2)))
        fields["visible"] = _values.flag("visible", self.visible)
        for name in "intensity", "radius", "angle", "inner_cone", "outer_cone", "range":
            if fields[name] is not None or name != "range":
                fields[name] = _values.number(name, fields[name])
        try:
            _core.check_light(self)
        except ArgumentError as error:
            message = str(error).replace("-cone", "_cone")
            raise ArgumentError(message) from None
