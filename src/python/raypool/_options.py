"""Keywords, which are the rows of the library's table of settings with `_` for `-`."""

import difflib
import functools
import os
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from . import _core, _values
from ._errors import ArgumentError

# These say where `raypool batch` finds and puts its files.
_OF_FOLDERS = {
    "list",
    "root",
    "format",
    "shard",
    "retry_failed",
    "labels",
    "category",
}

_OF_SAVING = {"depth_scale", "aov_format"}


class Setting(NamedTuple):
    """One keyword of `render`."""

    name: str
    value: str  # its form, as on the command line
    help: str
    default: str
    group: str
    is_flag: bool
    is_interval: bool
    repeats: bool  # it takes a list of values too


@functools.cache
def _table(has_rig: bool) -> dict[str, Setting]:
    rows = (
        Setting(**row | {"name": row["name"].replace("-", "_")}) for row in _core.settings(has_rig)
    )
    elsewhere = _OF_FOLDERS | _OF_SAVING | {"output"}
    return {row.name: row for row in rows if row.name not in elsewhere}


def settings() -> list[Setting]:
    """Every option of the command line that `render` takes as a keyword."""
    return list((_table(True) | _table(False)).values())


def describe_settings() -> str:
    lines = ["", "Options, by the command line's names:", ""]
    for row in settings():
        default = f" (default: {row.default})" if row.default else ""
        lines.append(f"    {row.name}={row.value or 'True'}: {row.help}{default}")
    return "\n".join(lines)


def is_list(value: object) -> bool:
    if value is None or isinstance(value, (str, bytes, int)):
        return False
    return isinstance(value, (Sequence, set, frozenset)) or getattr(value, "ndim", 0) > 0


def asks_for_rig(options: Mapping[str, Any]) -> bool:
    """Whether the keywords ask for a list of pictures, as those of `raypool batch` do."""
    single, rig = _table(False), _table(True)
    return any(
        name not in single or (rig[name] != single[name] and is_list(value))
        for name, value in options.items()
        if name in rig and value is not None and value is not False
    )


def _as_typed(row: Setting, value: Any) -> str:
    if row.is_flag:
        return "true" if _values.flag(row.name, value) else "false"
    if type(value) is int:
        return str(value)
    if isinstance(value, str | bytes | os.PathLike):
        return _values.path(row.name, value)
    if isinstance(value, bool | np.bool_):
        _values.refuse_type(row.name, f"of the form {row.value}", value)
    is_plain = type(value) is tuple and all(type(item) is int for item in value)
    numbers = value if is_plain else _values.array(row.name, value, (), ("N",)).ravel().tolist()
    return (":" if row.is_interval else ",").join(map(str, numbers))


def _each_value(row: Setting, value: Any) -> list[Any]:
    """An option that repeats may have a list of values, each a text or a list of numbers."""
    if row.repeats and is_list(value):
        items = list(value)
        if all(is_list(item) or isinstance(item, str | os.PathLike) for item in items):
            return items
    return [value]


def _find(name: str, has_rig: bool) -> Setting:
    if name in _table(has_rig):
        return _table(has_rig)[name]
    if name in _table(False):
        raise ArgumentError(f"{name} cannot be used with a list of pictures")
    if name == "labels":
        raise ArgumentError('for labels, render with aov=["depth", "id"] and use a DatasetWriter')
    if name in _OF_SAVING:
        raise ArgumentError(f"{name} is an option of Frame.save")
    if name in _OF_FOLDERS:
        raise ArgumentError(f"{name} is only for the folders of the command `raypool batch`")
    meant = {"samples": "spp", "resolution": "size"}.get(name, name)
    near = difflib.get_close_matches(meant, [row.name for row in settings()], 1)
    hint = f"did you mean {near[0]}?" if near else "help(raypool.render) lists them"
    raise ArgumentError(f"there is no option {name!r}; {hint}")


def apply(
    job: _core.Job, options: Mapping[str, Any], has_rig: bool = False
) -> list[tuple[str, str]]:
    """Sets what the keywords give, and returns that as texts. None leaves a setting as it is."""
    typed = []
    for name, value in options.items():
        if not has_rig and name in _table(True) and name not in _table(False):
            continue  # it is None or False, or there would be a rig
        row = _find(name, has_rig)
        if value is not None:
            typed += [(name, _as_typed(row, one)) for one in _each_value(row, value)]
    for name, text in typed:
        job.set(name, text, has_rig)
    return typed


def job_of_file(path: object, options: Mapping[str, Any]) -> _core.Job:
    """For loading: only the options that shape a file are taken."""
    job = _core.Job()
    job.set("input", _values.path("path", path), False)
    apply(job, options)
    for name in options:
        if name not in _table(False) or not job.shapes_the_file(name):
            raise ArgumentError(f"{name} is an option of render, not of load")
    return job
