"""One render, with no renderer to keep."""

from pathlib import Path
from typing import Any, Literal, overload

from numpy.typing import NDArray

from . import _core, _options, _values
from ._calls import Worker
from ._cuda import CudaArray
from ._errors import ArgumentError
from ._frame import Frame, frame_of
from ._loaders import missing_loaders
from ._progress import Show, showing
from ._renderer import Renderer
from ._request import OF_FILES, Cameras, Request, Subject
from ._values import FilePath


@overload
def render(
    scene: Subject,
    /,
    cameras: Cameras = None,
    *,
    output: Literal["cuda"],
    progress: Show = False,
    **options: Any,
) -> Frame[CudaArray]: ...


@overload
def render(
    scene: Subject,
    /,
    cameras: Cameras = None,
    *,
    output: FilePath = "numpy",
    progress: Show = False,
    **options: Any,
) -> Frame[NDArray[Any]]: ...


def render(
    scene: Subject,
    /,
    cameras: Cameras = None,
    *,
    output: FilePath = "numpy",
    progress: Show = False,
    **options: Any,
) -> Frame[Any]:
    """Opens a device, renders once, and closes it. In a loop, keep a `Renderer` instead.

    It takes what `Renderer.render` does, and `device`. For one picture of a file, it can also do
    all that `raypool render` does: `output` may name a file, and `checkpoint`, `stats` and `trace`
    work too.
    """
    request = Request(scene, cameras, options)
    place = _values.path("output", output)
    is_file = place not in ("numpy", "cuda")
    if is_file and not Path(place).suffix:
        raise ArgumentError(f'output must be "numpy", "cuda" or a picture\'s file, not {place!r}')
    if not is_file and not any(request.job.text(name) for name in OF_FILES):
        with Renderer(request.job.text("device")) as renderer:
            return renderer._render(request, place == "cuda", progress)

    if not request.is_of_one_file() or place == "cuda":
        raise ArgumentError(
            "a file as output, checkpoint, stats and trace are for one picture of a scene's file, "
            "with no Camera, on the host; use Frame.save"
        )
    if is_file:
        request.job.set("output", place, False)
    missing_loaders()
    with showing(progress) as show:
        frames = Worker().call(lambda watch: _core.run_render(request.job, watch), show)
    return frame_of(frames, is_many=False)


render.__doc__ = (render.__doc__ or "") + _options.describe_settings()
