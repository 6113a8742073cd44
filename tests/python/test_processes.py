"""Threads, signals and other processes."""

import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import CORNELL, GEM, run_script

import raypool as rp

SMALL = {"size": (16, 9), "spp": 4}


def test_ctrl_c_stops_an_endless_render_and_leaves_the_renderer_usable(vulkan):
    scene = rp.Scene.load(CORNELL)
    for _ in range(3):  # brief calls, which must not make the next one count as brief
        before = vulkan.render(scene, **SMALL).color
    # Python runs the timer's function during the render, so it must have let go of the GIL.
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        vulkan.render(scene, size=(512, 512), spp=10**9)
    np.testing.assert_array_equal(vulkan.render(scene, **SMALL).color, before)


def test_threads_share_a_renderer_and_a_scene_that_is_being_edited(reference):
    scene = rp.Scene.load(GEM)
    gem = scene.objects[0]
    camera = scene.orbit()

    def depth(_):
        gem.visible = not gem.visible
        return reference.render(scene, camera, size=(8, 8), spp=2, aov="depth").depth

    with ThreadPoolExecutor(4) as pool:
        pictures = list(pool.map(depth, range(40)))
    gem.visible = False
    whole = depth(0)
    assert whole.any()
    assert all(not picture.any() or np.array_equal(picture, whole) for picture in pictures)


def test_spawned_workers_render_and_forked_ones_are_refused():
    said = run_script(f"""
import multiprocessing, os, sys
import raypool as rp

def render(renderer, asset):
    return renderer.render(asset, size=(4, 4), spp=1)

def in_fork(work):
    if os.fork() == 0:
        try:
            print(work())
        except rp.Error as error:
            print(error)
        sys.exit()  # which also destroys what it has inherited
    assert os.wait()[1] == 0

if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    in_fork(lambda: rp.Asset.load({str(GEM)!r}).info.triangles)  # nothing has been used yet
    vulkan, renderer, asset = rp.Renderer(), rp.Renderer("reference"), rp.Asset.load({str(GEM)!r})
    own = render(renderer, asset)
    in_fork(lambda: render(vulkan, asset))
    in_fork(rp.Renderer)
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        print((pool.apply(render, (renderer, asset)).srgb() == own.srgb()).all())
""").splitlines()
    assert (said[0], said[3]) == ("8", "True")
    assert all('multiprocessing_context="spawn"' in line for line in said[1:3])


def test_a_forked_process_ends_without_the_drivers_handlers_of_exit():
    said = run_script("""
import atexit, ctypes, os, sys
import raypool as rp

rp.Renderer("reference")
libc = ctypes.CDLL(None)
libc.on_exit(libc.abort, None)  # stands for a driver's
if os.fork() == 0:
    atexit.register(print, "saved")
    sys.exit(7)
print(os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
os._exit(0)
""")
    assert said.split() == ["saved", "7"]
