"""The Vulkan loader, and the libraries that NVIDIA's driver needs but does not bring.

A wheel from tools/wheel has a spare of each. The system's drivers share them, so a spare is used
only if the system has none.
"""

import ctypes
import functools
from pathlib import Path

# Each comes after those that it needs.
_NAMES = ("libX11.so.6", "libXext.so.6", "libEGL.so.1", "libvulkan.so.1")


@functools.cache
def missing_loaders() -> list[Path]:
    """Loads the spares that the system lacks, so that they are found by name, and lists them."""
    missing = []
    for name in _NAMES:
        spare = Path(__file__).parent / "spare" / name / name
        try:
            if spare.exists():
                ctypes.CDLL(name)
        except OSError:
            ctypes.CDLL(str(spare))
            missing.append(spare)
    return missing
