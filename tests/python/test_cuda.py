"""Results in CUDA's memory. Run these with `pytest -m gpu`."""

import gc
import os
import re
import subprocess
import sys

import numpy as np
import pytest
from support import CORNELL, GEM, TOP, run_script, scene_of, square

import raypool as rp

pytestmark = pytest.mark.gpu

AOVS = ["basecolor", "normal", "depth", "id"]
LAYERS = ["color", "basecolor", "normal", "depth", "object_id", "material_id"]


@pytest.fixture
def torch():
    import torch

    return torch


def cameras_around(count):
    return [rp.Camera.look_at((np.sin(i), 1, 3 + np.cos(i)), (0, 0.5, 0)) for i in range(count)]


@pytest.mark.parametrize(
    ("count", "options"),
    [
        (3, {"size": (33, 17), "aov": AOVS}),
        (70, {"size": (256, 256), "aov": AOVS}),  # more than one group
        (2, {"size": (64, 48), "aov": AOVS, "denoise": True}),
    ],
)
def test_tensors_have_the_hosts_values(vulkan, torch, count, options):
    arguments = rp.Scene.load(CORNELL), cameras_around(count)
    on_host = vulkan.render(*arguments, spp=2, **options)
    in_cuda = vulkan.render(*arguments, spp=2, output="cuda", **options)
    for name in LAYERS:
        array = getattr(in_cuda, name)
        tensor = torch.from_dlpack(array)
        assert tensor.is_cuda
        assert tensor.data_ptr() == array.__cuda_array_interface__["data"][0]
        np.testing.assert_array_equal(tensor.cpu().numpy(), getattr(on_host, name), strict=True)
    np.testing.assert_array_equal(torch.from_dlpack(in_cuda[-1].color).cpu(), on_host.color[-1])
    np.testing.assert_array_equal(in_cuda[1].srgb(), on_host[1].srgb())


def test_a_background_shows_through_coloured_glass(vulkan):
    pane = scene_of(
        square(), material=rp.Material(base_color=(1, 0.3, 0), transmission=1, roughness=0)
    )
    options = {"size": (16, 16), "spp": 4, "background": (0.2, 0.4, 0.6)}
    on_host, in_cuda = (vulkan.render(pane, output=to, **options) for to in ("numpy", "cuda"))
    np.testing.assert_array_equal(in_cuda.color.numpy(), on_host.color)
    np.testing.assert_array_equal(in_cuda.srgb(), on_host.srgb())


def test_a_tensor_outlives_all_and_a_busy_stream_reads_what_it_was_given(torch):
    def flat(level):
        return renderer.render(rp.Scene(), size=(512, 512), spp=1, env=(level,) * 3, output="cuda")

    renderer = rp.Renderer()
    kept = torch.from_dlpack(flat(100).color)
    load = torch.ones(4096, 4096, device="cuda")
    seen = []
    with torch.cuda.stream(torch.cuda.Stream()):
        for level in range(20):
            tensor = torch.from_dlpack(flat(level).color)
            for _ in range(4):
                load @ load
            seen.append(tensor[..., :3].aminmax())
            del tensor  # while the stream has yet to read it
    torch.cuda.synchronize()
    renderer.close()
    gc.collect()
    assert [(int(least), int(most)) for least, most in seen] == [(i, i) for i in range(20)]
    assert bool((kept[..., :3] == 100).all())


def test_jax_takes_them(vulkan):
    os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"
    import jax.numpy as jnp

    frames = vulkan.render(CORNELL, size=(33, 17), spp=2, aov=AOVS, output="cuda")
    for name in LAYERS:
        array = jnp.from_dlpack(getattr(frames, name))
        assert array.device.platform == "gpu"
        np.testing.assert_array_equal(array, getattr(frames, name).numpy())
    assert rp.Mesh(jnp.eye(3, dtype=jnp.bfloat16), jnp.array([[0, 1, 2]]))


def test_arrays_may_be_tensors_on_the_gpu(torch):
    vertices = torch.eye(3, device="cuda", dtype=torch.bfloat16, requires_grad=True)
    scene = scene_of(rp.Mesh(vertices, torch.tensor([[0, 1, 2]])), transform=torch.eye(4))
    assert scene.info.bounds_max == (1, 1, 1)


def test_a_data_loaders_spawned_workers_render():
    said = run_script(f"""
import torch
import raypool as rp

class Views(torch.utils.data.Dataset):
    def __init__(self):
        self.renderer, self.asset = rp.Renderer(), rp.Asset.load({str(GEM)!r})
    def __len__(self):
        return 4
    def __getitem__(self, i):
        return self.renderer.render(self.asset, size=(8, 8), spp=1, azimuth=i).color

if __name__ == "__main__":
    views = Views()
    loader = torch.utils.data.DataLoader(views, num_workers=2, multiprocessing_context="spawn")
    print([bool((batch[0].numpy() == views[i]).all()) for i, batch in enumerate(loader)])
""")
    assert said.strip() == str([True] * 4)


def test_a_worker_forked_after_only_torch_began_renders_to_the_host_but_not_to_cuda():
    said = run_script(f"""
import multiprocessing
import torch
import raypool as rp

def work():
    print(rp.render({str(GEM)!r}, size=(8, 8), spp=1, device="gpu").color.mean() > 0)
    try:
        rp.render({str(GEM)!r}, size=(8, 8), spp=1, output="cuda")
    except rp.DeviceError as error:
        print(error)

torch.ones(1, device="cuda")
worker = multiprocessing.get_context("fork").Process(target=work)
worker.start()
worker.join()
""")
    assert re.fullmatch(r'True\n.*forked.*"spawn"\n', said)


@pytest.mark.parametrize("visible", ["", "99"])
@pytest.mark.parametrize("first", ["", "torch.cuda.init()"])
def test_a_card_that_is_named_renders_though_it_is_hidden_from_cuda(visible, first):
    said = run_script(f"""
import os
import torch
import raypool as rp

{first}
os.environ["CUDA_VISIBLE_DEVICES"] = {visible!r}
print(rp.render({str(GEM)!r}, size=(8, 8), spp=1, device="NVIDIA").color.mean() > 0)
""")
    assert said == "True\n"


def test_the_example_learns():
    example = [sys.executable, TOP / "examples/learn_poses/train.py", "--steps", "150"]
    said = subprocess.run(example, check=True, capture_output=True, text=True).stdout
    before, after = map(float, re.findall(r"([\d.]+) degrees", said))
    assert after < before / 5
