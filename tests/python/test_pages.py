"""Runs the Python of the manual, and its examples."""

import json
import re
import runpy
import shutil
import sys
from pathlib import Path

import pytest
from support import GEM, TOP

import raypool as rp


def run_page(name, leaving_out=None):
    shutil.copy(GEM, "chair.glb")
    blocks = re.findall(r"```python\n(.*?)```", (TOP / "docs" / name).read_text(), re.DOTALL)
    assert blocks
    names = {}
    for block in blocks:
        if leaving_out is None or leaving_out not in block:
            exec(block, names)


@pytest.fixture
def _briefly(monkeypatch):
    """Tiny pictures, with one sample from the reference."""
    render, opened = rp.Renderer._render, rp.Renderer.__init__

    def briefly(self, request, *rest):
        for name, text in ("spp", "1"), ("size", "8x6"), ("denoise", "false"):
            request.job.set(name, text, False)
        return render(self, request, *rest)

    monkeypatch.setattr(rp.Renderer, "_render", briefly)
    monkeypatch.setattr(rp.Renderer, "__init__", lambda self, device="": opened(self, "reference"))


@pytest.mark.usefixtures("_briefly")
def test_the_tutorial_runs():
    """Without the part that needs a GPU."""
    run_page("python.md", leaving_out="torch")


@pytest.mark.usefixtures("_briefly")
def test_the_page_of_labels_runs():
    run_page("labels.md")
    assert len(json.loads(Path("chairs/coco.json").read_text())["images"]) == 12


@pytest.mark.usefixtures("_briefly")
@pytest.mark.filterwarnings("ignore::DeprecationWarning:pycocotools")
def test_the_cluttered_table_is_made_resumed_and_drawn(monkeypatch, capsys):
    def run(script, *arguments):
        monkeypatch.setattr(sys, "argv", [script, "tables", *arguments])
        runpy.run_path(str(TOP / "examples/cluttered_table" / script), run_name="__main__")

    run("make_dataset.py", "--pictures", "10", "--objects", "6")
    run("make_dataset.py", "--pictures", "11", "--objects", "6")
    assert re.findall(r"(\d+) pictures", capsys.readouterr().out) == ["10", "1"]
    assert len(json.loads(Path("tables/bop/scene_gt.json").read_text())["10"]) > 0
    run("draw_labels.py", "drawn.jpg")
    assert Path("drawn.jpg").exists()


@pytest.mark.gpu
def test_the_tutorial_runs_as_it_is_written():
    run_page("python.md")


def test_the_page_on_placing_runs():
    run_page("placing.md")


def test_the_program_of_each_release_still_runs(monkeypatch, tmp_path):
    programs = sorted(TOP.glob("tests/promise/*/program.py"))
    assert programs
    for program in programs:
        release = shutil.copytree(program.parent, tmp_path / program.parent.name)
        (release / "out").mkdir()
        monkeypatch.chdir(release / "out")
        runpy.run_path(str(release / "program.py"), run_name="__main__")


def test_the_reference_names_all_that_is_public():
    page = (TOP / "docs/python-reference.md").read_text()
    assert [name for name in rp.__all__ if not re.search(rf"`(rp\.)?{name}\b", page)] == []
