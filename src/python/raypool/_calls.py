"""Runs the library's long calls so that Ctrl-C, progress, warnings and forks all behave.

Python handles a signal only on its main thread, and only between its own steps. So a call from
that thread is made on another, while it waits. Ctrl-C then raises at once, even while a driver
compiles, and the abandoned call stops as soon as it can.
"""

import ctypes
import logging
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from concurrent.futures import TimeoutError as Timeout
from typing import TypeVar

from . import _core
from ._errors import Error, warn
from ._progress import Progress

T = TypeVar("T")

_POLL_SECONDS = 0.1
_log = logging.getLogger("raypool")
_has_threads = False
_is_forked = False


def _after_fork() -> None:
    global _is_forked
    if _has_threads:
        _is_forked = True
        _core.abandon_devices()
        # With NVIDIA's driver loaded, the inherited handlers of exit hang. The latest one runs
        # first, so this one ends the process once Python has finished, with its status.
        libc = ctypes.CDLL(None)
        libc.on_exit(libc._exit, None)


os.register_at_fork(after_in_child=_after_fork)


def claim_process() -> None:
    """Precedes any call that may use the library's threads or a driver, which no fork survives."""
    global _has_threads
    if _is_forked:
        raise Error(
            "this process was forked from one that had used raypool, and so cannot use it; start "
            'processes with "spawn", as in DataLoader(..., multiprocessing_context="spawn")'
        )
    _has_threads = True


def report(watch: _core.Watch) -> None:
    for is_warning, message in watch.take_messages():
        if is_warning:
            warn(message)
        else:
            _log.info("%s", message)


class Worker:
    """Makes one call at a time."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "raypool")
        self._turn = threading.Lock()

    def call(
        self,
        work: Callable[[_core.Watch], T],
        show: Callable[[Progress], object] | None = None,
        is_brief: bool = False,
    ) -> T:
        """Ctrl-C can wait for a call that `is_brief`, and changing threads would slow it."""
        claim_process()
        watch = _core.Watch()
        began = time.monotonic()

        def in_turn() -> T:
            with self._turn:
                return work(watch)

        is_main = threading.current_thread() is threading.main_thread()
        must_wait = show is not None or (is_main and not is_brief)
        try:
            future = self._start(in_turn) if must_wait else None
            while future is not None and not _is_done(future):
                if show is not None:
                    show(Progress(**watch.progress())._replace(seconds=time.monotonic() - began))
            result = in_turn() if future is None else future.result()
        finally:
            watch.cancel()
        if show is not None:
            show(Progress(1.0, time.monotonic() - began, 0.0))
        report(watch)
        return result

    def _start(self, work: Callable[[], T]) -> Future[T] | None:
        try:
            return self._thread.submit(work)
        except RuntimeError:  # the interpreter is ending, and starts no more threads
            return None


def _is_done(future: Future[T]) -> bool:
    try:
        future.exception(_POLL_SECONDS)
    except Timeout:
        return False
    return True


def interruptibly(work: Callable[[], T]) -> T:
    return Worker().call(lambda _: work())
