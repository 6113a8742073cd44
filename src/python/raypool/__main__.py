"""The `raypool` command."""

import os
import signal
import sys
from pathlib import Path

from ._loaders import missing_loaders


def main() -> None:
    """Becomes the program that the package holds."""
    folders = [str(library.parent) for library in missing_loaders()]
    if folders:
        folders.append(os.environ.get("LD_LIBRARY_PATH", ""))
        os.environ["LD_LIBRARY_PATH"] = ":".join(filter(None, folders))
    for ignored_by_python in signal.SIGPIPE, signal.SIGXFSZ:
        signal.signal(ignored_by_python, signal.SIG_DFL)
    os.execv(Path(__file__).with_name("raypool_headless"), ["raypool", *sys.argv[1:]])


if __name__ == "__main__":
    main()
