"""Most tests use the reference renderer, which compiles no shaders."""

import pytest
from room import write_room

import raypool as rp


@pytest.fixture(scope="session")
def reference():
    return rp.Renderer("reference")


@pytest.fixture(scope="session")
def vulkan():
    return rp.Renderer()


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def room(_in_a_folder_of_its_own):
    write_room()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped:
        report.outcome = "failed"
    return report


def pytest_terminal_summary(terminalreporter, config):
    if config.getoption("markexpr").startswith("not gpu"):
        terminalreporter.line(
            "LEFT OUT: Python's output to real CUDA; run `pytest -m gpu` on a GPU"
        )
