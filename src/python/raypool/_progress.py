"""How far a render has come."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

from . import _values


class Progress(NamedTuple):
    """What a `progress` function is called with."""

    share: float  # from 0 to 1
    seconds: float
    seconds_left: float | None


class ProgressBar:
    """One line of standard error, which a terminal or a notebook redraws."""

    _WIDTH = 30

    def __init__(self) -> None:
        self._is_shown = False

    def __call__(self, progress: Progress) -> None:
        bar = "#" * round(self._WIDTH * progress.share)
        left = f", {progress.seconds_left:.0f} s left" if progress.seconds_left else ""
        line = f"{progress.share:4.0%} [{bar:{self._WIDTH}}] {progress.seconds:.0f} s{left}"
        print(f"\r{line:64}", end="", file=sys.stderr, flush=True)
        self._is_shown = True

    def close(self) -> None:
        if self._is_shown:
            print(file=sys.stderr)


Show: TypeAlias = bool | Callable[[Progress], object]


@contextlib.contextmanager
def showing(progress: Show) -> Iterator[Callable[[Progress], object] | None]:
    if callable(progress):
        yield progress
    elif _values.flag("progress", progress):
        with contextlib.closing(ProgressBar()) as bar:
            yield bar
    else:
        yield None
