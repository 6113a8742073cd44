import subprocess
import sys
from pathlib import Path

import numpy as np

import raypool as rp

TOP = Path(__file__).resolve().parents[2]
GEM = TOP / "tests/cli/fixtures/gem.gltf"  # with the clip Walk, and the variants Red and Blue
CORNELL = rp.ASSETS / "cornell.obj"

# A square of side 2 that faces +Z, and a camera whose picture it fills exactly.
CORNERS = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)], np.float32)
FACES = np.array([(0, 1, 2), (0, 2, 3)], np.uint32)
UVS = [(0, 1), (1, 1), (1, 0), (0, 0)]
FRONT = rp.Camera((0, 0, 3), (0, 0, 0), orthographic_height=2)


def square(**arrays):
    return rp.Mesh(CORNERS, FACES, **arrays)


def box():
    """A cube of side 1 about the origin."""
    corners = [(x, y, z) for x in (-0.5, 0.5) for y in (-0.5, 0.5) for z in (-0.5, 0.5)]
    sides = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
    return rp.Mesh(corners, [face for a, b, c, d in sides for face in ((a, b, c), (a, c, d))])


def scene_of(item, **options):
    scene = rp.Scene()
    scene.add(item, **options)
    return scene


def look(renderer, scene, **options):
    """Four pixels, each of which sees one quarter of the square."""
    usual = {"size": (2, 2), "spp": 4, "filter": "box", "aov": ["basecolor", "id", "depth"]}
    return renderer.render(scene, FRONT, **usual | options)


def command(*arguments, status=0):
    """Runs `raypool`, which must end with that status, and returns all that it said."""
    program = [sys.executable, "-m", "raypool", *map(str, arguments)]
    done = subprocess.run(program, capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return done.stdout + done.stderr


def run_script(text):
    """In a process of its own, which must end well and say nothing on standard error."""
    Path("script.py").write_text(text)
    done = subprocess.run(
        [sys.executable, "-W", "ignore", "script.py"], capture_output=True, text=True, timeout=300
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout
