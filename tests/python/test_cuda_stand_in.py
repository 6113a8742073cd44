"""Output to CUDA as far as it can be tested without a GPU. test_cuda.py has the rest."""

from pathlib import Path

from support import run_script

import raypool as rp

SCRIPT = """
import numpy as np
import raypool as rp

renderer = rp.Renderer({device})
pane = rp.Mesh([(-1, -1, 0), (1, -1, 0), (0, 1, 0)], [(0, 1, 2)])
scene = rp.Scene()
item = scene.add(pane, material=rp.Material(base_color=(1, 0.3, 0), transmission=1, roughness=0))
kept = []
# One small picture, several groups, several passes, and one too large to be packed with its pass.
for count, side, spp in (1, 17, 2), (3, 170, 1), (2, 17, 7), (1, 520, 1), (1, 17, 2):
    item.transform = rp.transform((0.1 * len(kept), 0, 0))
    cameras = [rp.Camera.look_at((i, 1, 3), (0, 0, 0)) for i in range(count)]
    options = dict(size=(side, side), spp=spp, aov=["depth", "id"], background=(0.2, 0.4, 0.6))
    kept.append([renderer.render(scene, cameras, output=to, **options) for to in ("numpy", "cuda")])
del renderer
for on_host, in_cuda in kept:
    assert on_host.object_id.any()
    for name in "color", "depth", "object_id", "material_id":
        np.testing.assert_array_equal(getattr(in_cuda, name), getattr(on_host, name), strict=True)
    np.testing.assert_array_equal(in_cuda[-1].srgb(), on_host[-1].srgb())
"""


def test_cuda_gets_the_hosts_values(monkeypatch):
    lavapipe = next(device for device in rp.devices() if "llvmpipe" in device.name)
    build = Path(rp.__file__).parents[2]
    monkeypatch.setenv("LD_LIBRARY_PATH", str(build / "tests/python"), prepend=":")
    monkeypatch.setenv("STAND_IN_UUID", lavapipe.uuid.replace("-", ""))
    run_script(SCRIPT.format(device=lavapipe.index))
