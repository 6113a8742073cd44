"""Folders of labelled pictures, as COCO and BOP."""

from collections.abc import Iterable
from typing import Any

from . import _core, _values
from ._calls import Worker
from ._errors import ArgumentError, warn
from ._frame import Frame
from ._values import FilePath


class DatasetWriter(_values.Unpicklable):
    """Writes numbered pictures and their labels to `folder`, or goes on with one that it began.

    `labels` is "coco", "bop" or both. With `categories`, only objects of those are labelled, and
    they are numbered from 1 in that order. `format` is "png", "jpg", "webp" or "exr". Processes
    that add different numbers may share the folder. Use it in a `with` block, or call `close`.
    """

    def __init__(
        self,
        folder: FilePath,
        labels: str | Iterable[str] = ("coco", "bop"),
        *,
        categories: Iterable[str] | None = None,
        format: str = "png",
    ) -> None:
        self._folder = path = _values.path("folder", folder)
        options = _core.Job()
        options.set("format", _values.text("format", format), True)
        for name in _texts("labels", labels):
            options.set("labels", name, True)
        for name in _texts("categories", () if categories is None else categories):
            options.set("category", name, True)
        self._worker = Worker()
        native = self._worker.call(lambda _: _core.DatasetWriter(path, options))
        self._native: _core.DatasetWriter | None = native

    def add(self, number: int, frame: Frame[Any]) -> None:
        """Writes a picture that has the AOVs "depth" and "id", in place of any of that number.

        Many pictures are numbered on from `number`. It copies them and returns, while other threads
        label and write them; so a failure there is raised by a later call.
        """
        native, first = self._open(), _values.whole("number", number)
        layers = _values.instance("frame", frame, Frame)._for_labels()
        rendered, display = frame._record.with_scene(), frame._record.display()
        self._worker.call(
            lambda _: native.add(first, rendered, frame._number or 0, layers, display)
        )

    def __contains__(self, number: int) -> bool:
        """Whether that picture is there already, so that a run that goes on can skip it."""
        native, wanted = self._open(), _values.whole("number", number)
        return self._worker.call(lambda _: native.has(wanted), is_brief=True)

    def close(self) -> None:
        """Waits for the pictures, and writes the JSON files and models of all the folder holds."""
        native, self._native = self._native, None
        if native is not None:
            for message in self._worker.call(lambda _: native.finish()):
                warn(message)

    def _open(self) -> _core.DatasetWriter:
        if self._native is None:
            raise ArgumentError("the writer is closed")
        return self._native

    def __enter__(self) -> "DatasetWriter":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<raypool.DatasetWriter of {self._folder!r}>"


def _texts(name: str, given: object) -> list[str]:
    if isinstance(given, set | frozenset) and name == "categories":
        raise ArgumentError("categories is a set, whose order would differ from run to run")
    if not isinstance(given, Iterable):
        _values.refuse_type(name, "a list of texts", given)
    return [_values.text(name, one) for one in ([given] if isinstance(given, str) else given)]
