"""How far a render has come."""

import sys
from typing import NamedTuple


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
