"""Files that are read once, and what they hold."""

from pathlib import Path
from typing import Any, NamedTuple

from . import _core, _options
from ._calls import interruptibly
from ._errors import ArgumentError, warn
from ._values import FilePath


class SceneInfo(NamedTuple):
    """What a scene or an asset holds."""

    triangles: int  # as placed: a mesh used twice counts twice
    emissive_triangles: int
    meshes: int
    instances: int
    materials: int
    textures: int
    punctual_lights: int
    bounds_min: tuple[float, float, float]
    bounds_max: tuple[float, float, float]
    variants: tuple[str, ...]
    animations: tuple[tuple[str, float], ...]  # each clip's name and seconds
    warnings: tuple[str, ...]  # faults that loading survived
    ignored: tuple[str, ...]  # parts of the file that raypool does not render


def info_of(fields: dict[str, Any]) -> SceneInfo:
    fields["animations"] = tuple((clip["name"], clip["seconds"]) for clip in fields["animations"])
    return SceneInfo(**fields)


def warn_of(info: SceneInfo) -> None:
    for message in (*info.warnings, *(f"ignored: {part}" for part in info.ignored)):
        warn(_core.printable(message))


class Asset:
    """A file that is read once, to be added to scenes any number of times. It never changes."""

    info: SceneInfo
    _native: _core.Asset
    _origin: tuple[Path, dict[str, Any]]

    def __init__(self, *_: object) -> None:
        raise ArgumentError("an Asset is made by Asset.load(path)")

    @classmethod
    def load(cls, path: FilePath, **options: Any) -> "Asset":
        """Reads a model, with the options of `Scene.load` but for lights."""
        job = _options.job_of_file(path, options)
        made = cls.__new__(cls)
        made._native = interruptibly(lambda: _core.Asset.load(job))
        made._origin = Path(job.text("input")).absolute(), options
        made.info = info_of(interruptibly(made._native.info))
        warn_of(made.info)
        return made

    def __reduce__(self) -> tuple[Any, ...]:
        return _load_again, self._origin

    def __repr__(self) -> str:
        return f"<raypool.Asset {self._origin[0].name!r} of {self.info.triangles} triangles>"


def _load_again(path: Path, options: dict[str, Any]) -> Asset:
    return Asset.load(path, **options)
