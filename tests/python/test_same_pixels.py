"""Python and the command line give the same pixels for the same options."""

import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support import CORNELL, GEM, command

import raypool as rp


def flags_of(options):
    for name, value in options.items():
        yield "--" + name.replace("_", "-")
        if value is not True:
            yield ",".join(map(str, value)) if isinstance(value, tuple | list) else value


def expect_same(frame, png):
    np.testing.assert_array_equal(frame.srgb(), Image.open(png))
    frame.save("own.png")
    assert Path("own.png").read_bytes() == Path(png).read_bytes()


@pytest.mark.parametrize(
    ("file", "options"),
    [
        (CORNELL, {}),  # it lights itself, so the environment is metered
        (GEM, {"device": "reference", "env": (40, 30, 20), "at": 0.5, "variant": "Red"}),
        (GEM, {"device": "reference", "sun": (10, 60, 500), "f_stop": 0.1, "exposure": "auto"}),
        (rp.ASSETS / "materials.gltf", {"device": "reference", "background": (0.1, 0.2, 0.3)}),
    ],
)
def test_a_picture_is_that_of_render(file, options):
    options = {"size": (16, 9), "spp": 4, "seed": 3} | options
    command("render", file, "-o", "cli.png", "--quiet", *flags_of(options))
    frame = rp.render(file, **options)
    expect_same(frame, "cli.png")

    # So is that of a renderer, whose scene was loaded without the options.
    command("render", file, "-o", "cli.exr", "--quiet", *flags_of(options))
    renderer = rp.Renderer(options.pop("device", "auto"))
    again = renderer.render(rp.Scene.load(file), **options)
    np.testing.assert_array_equal(again.color, frame.color)
    again.save("own.exr")
    command("compare", "own.exr", "cli.exr", "--max-rmse", 0)


def test_a_rig_is_that_of_batch():
    flags = ["--turntable", 2, "--spin", "object", "--frames", "0:1", "--fps", 2, "--spp", 2]
    flags += ["--variant", "Red", "--variant", "Blue", "--elevation", "10:40", "--size", "8x6"]
    flags += ["--aov", "depth,id,normal", "--aov-format", "npy", "--device", "reference"]
    command("batch", GEM, "-o", "out", "--quiet", *flags)
    rig = {"turntable": 2, "spin": "object", "frames": (0, 1), "fps": 2, "elevation": (10, 40)}
    frames = rp.render(
        GEM,
        **rig,
        variant=["Red", "Blue"],
        size=(8, 6),
        spp=2,
        aov="depth,id,normal",
        device="reference",
    )
    assert len(frames) == len(frames.cameras) == 8
    for i, frame in enumerate(frames):
        np.testing.assert_array_equal(frame.srgb(), Image.open(f"out/gem/{i:04}.png"))
        np.testing.assert_array_equal(frame.depth, np.load(f"out/gem/{i:04}.depth.npy"))
        np.testing.assert_array_equal(frame.normal, np.load(f"out/gem/{i:04}.normal.npy"))
        ids = np.dstack([frame.object_id, frame.material_id])
        np.testing.assert_array_equal(ids, np.load(f"out/gem/{i:04}.id.npy"))


def test_files_and_config_files_work_as_on_the_command_line():
    Path("shot.toml").write_text('size = "6x4"\nspp = 9\nazimuth = 70\ndevice = "reference"')
    command("render", GEM, "-o", "cli.png", "--quiet", "--config", "shot.toml", "--spp", 2)
    expect_same(rp.render(GEM, config="shot.toml", spp=2), "cli.png")
    frame = rp.render(GEM, config="shot.toml", spp=2, output=Path("a.png"), stats="stats.json")
    expect_same(frame, "a.png")
    expect_same(frame, "cli.png")
    assert json.loads(Path("stats.json").read_text())["samples_per_pixel"] == frame.stats.spp == 2


@pytest.mark.denoiser
def test_a_denoised_picture_is_that_of_render():
    options = {"size": (32, 32), "spp": 4, "denoise": True}
    command("render", CORNELL, "-o", "cli.png", "--quiet", *flags_of(options))
    frame = rp.render(CORNELL, **options)
    expect_same(frame, "cli.png")
    assert not np.array_equal(frame.color, rp.render(CORNELL, size=(32, 32), spp=4).color)
