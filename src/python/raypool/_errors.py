"""What raypool raises, and how it warns."""

import sys
import warnings
from types import FrameType


class Error(Exception):
    """The base of all that raypool raises. Its message is one line, fit to show to a user."""

    __module__ = "raypool"


class ArgumentError(Error, ValueError, TypeError):
    """An argument has the wrong type, shape or value, or names something that was removed."""

    __module__ = "raypool"


class InputError(Error):
    """A scene or an image is missing, damaged, unsupported or past a limit."""

    __module__ = "raypool"


class WriteError(Error):
    """A file cannot be written."""

    __module__ = "raypool"


class DeviceError(Error):
    """There is no usable device, or it failed."""

    __module__ = "raypool"


class OutOfMemoryError(Error, MemoryError):
    """The memory of the device or the host is full."""

    __module__ = "raypool"


class RenderWarning(UserWarning):
    """A fault that raypool survived, such as a missing texture."""

    __module__ = "raypool"


class NotRenderedError(Error, AttributeError):
    """A frame lacks the AOV that was asked for."""


class IndexOutOfRangeError(ArgumentError, IndexError):
    """There is no picture of that number."""


def warn(message: str) -> None:
    """Warns, and blames the nearest caller outside raypool."""
    level = 1
    caller: FrameType | None = sys._getframe()
    while caller is not None and caller.f_globals.get("__package__") == __package__:
        caller = caller.f_back
        level += 1
    warnings.warn(message, RenderWarning, stacklevel=level)
