"""Scene files, as the commands take them."""

import json
import re
from pathlib import Path

import pytest
from room import ROOM, write
from support import command

pytestmark = pytest.mark.usefixtures("room")

TYPED = ["--device", "reference", "--spp", "1", "--size", "8x6", "--quiet"]


def test_info_and_errors_name_the_light():
    assert "1 area lights, the environment 0.2,0.2,0.2" in command("info", "room.toml")
    typo = command("render", "room.toml", "-o", "a.png", "--env", "skye", *TYPED, status=2)
    assert "environments are studio, soft" in typo


def test_a_download_replaces_none_of_the_users_files():
    command("render", "room.toml", "-o", "mine.png", *TYPED)
    mine = Path("mine.png").read_bytes()
    write("got/notes.png", "my notes")
    for output in "../mine.png", "notes.png":
        write("got/a.toml", f"input = '../models/gem.gltf'\noutput = '{output}'")
        assert "--output" in command("render", "got/a.toml", *TYPED, status=2)
    assert (Path("mine.png").read_bytes(), Path("got/notes.png").read_text()) == (mine, "my notes")


def test_every_command_takes_one():
    write(
        "room.toml",
        "output = 'own.png'\nturntable = 2\nat = 0.5\n"
        + ROOM.replace("eye", "#").replace("target", "#"),
    )
    command("render", "room.toml", *TYPED)
    command("render", "--config", "room.toml", "-o", "config.png", *TYPED)
    assert Path("own.png").read_bytes() == Path("config.png").read_bytes()
    assert json.loads(command("info", "room.toml", "--json"))["instances"] > 2
    assert re.search(
        "node +'Cushion'.*material +'Fabric'", command("info", "room.toml", "--names"), re.S
    )
    command("batch", "room.toml", "-o", "out", "--frames", "1", *TYPED)
    assert len(list(Path("out/room").glob("*.png"))) == 2

    write("lamp.toml", "[[light]]\nposition = [0, 2, 2]")
    write("lit.toml", "input = 'models/chair.obj'\n[[light]]\nposition = [0, 2, 2]")
    command("render", "models/chair.obj", "--config", "lamp.toml", "-o", "config.png", *TYPED)
    command("render", "lit.toml", "-o", "own.png", *TYPED)
    assert Path("own.png").read_bytes() == Path("config.png").read_bytes()


def test_each_file_of_a_batch_has_its_own_settings_and_changes_are_noticed():
    write("other.toml", ROOM.replace("[1, 2, 7]", "[-3, 1, 5]").replace("0.2, 0.2", "1, 0"))
    batch = ["batch", "room.toml", "other.toml", "-o", "out", *TYPED]
    command(*batch)
    for name in "room", "other":
        command("render", f"{name}.toml", "-o", "one.png", *TYPED)
        assert Path("one.png").read_bytes() == Path(f"out/{name}/0000.png").read_bytes()
    write("room.toml", ROOM + "# a note")
    command(*batch)
    write("room.toml", ROOM.replace("[1, 2, 7]", "[1, 2, 8]"))
    assert "made with other options" in command(*batch, status=1)
    write("room.toml", ROOM.replace("0.3", "0.4"))
    assert "the scene has changed" in command(*batch, status=1)
    write("room.toml", ROOM)
    write("models/chair.mtl", "newmtl Wood\nnewmtl Fabric\n")
    assert command(*batch, status=1).count("the scene has changed") == 2


def test_parts_of_different_scenes_are_not_merged():
    def merge(text, status):
        write("room.toml", text)
        command("render", "room.toml", "-o", "b.exr", "--first-sample", "1", *TYPED)
        return command("merge", "a.exr", "b.exr", "-o", "c.exr", status=status)

    command("render", "room.toml", "-o", "a.exr", *TYPED)
    merge("spp = 99\n" + ROOM, 0)
    assert "the scene's content" in merge(ROOM.replace("[2, 0, 0]", "[2, 0, 1]"), 2)
