import os

import nbtlib
import pytest

from sandbox import resources
from sandbox.scene import SceneError, load
from sandbox.scene.document import Document
from sandbox.scene.flattening import self_contained
from tests.support.sample_scenes import PISTON_CHEST, meaning


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "scene.toml"
    path.write_text("# Mine\n" + PISTON_CHEST, encoding="utf-8")
    return path


def write_structure(path, block="minecraft:stone"):
    root = nbtlib.parse_nbt(
        f'{{DataVersion: 3465, size: [2, 1, 1], palette: [{{Name: "{block}"}}], blocks: [{{pos: [1, 0, 0], state: 0}}],'
        'entities: [{pos: [0.5d, 0d, 0.5d], blockPos: [0, 0, 0], nbt: {id: "minecraft:tnt"}}]}'
    )
    nbtlib.File(root).save(path, gzipped=True)
    return path


def touch_later(path):
    os.utime(path, ns=(0, path.stat().st_mtime_ns + 10**9))


def set_ticks(document, ticks, merge_key=None):
    document.edit(document.scene.data | {"ticks": ticks}, f"to {ticks}", merge_key)


def test_undo_and_redo_track_the_saved_state(path):
    document = Document.open(path)
    assert not (document.dirty or document.undo() or document.redo())
    set_ticks(document, 5)
    set_ticks(document, 6)
    assert document.undo()
    assert (document.scene.ticks, document.undo_label, document.redo_label, document.dirty) == (5, "to 5", "to 6", True)
    assert document.undo() and not document.dirty
    set_ticks(document, 7)
    assert not document.can_redo
    document.save()
    assert (document.dirty, load(path).ticks, path.read_text(encoding="utf-8")[:6]) == (False, 7, "# Mine")
    assert document.undo() and document.dirty


def test_a_drag_is_one_step_until_something_comes_between(path):
    document = Document.open(path)
    for ticks in (5, 6, 7):
        set_ticks(document, ticks, "drag")
    document.save()
    set_ticks(document, 8, "drag")
    document.end_merge()
    set_ticks(document, 9, "drag")
    assert [document.scene.ticks for _ in iter(document.undo, False)] == [8, 7, 4]


def test_a_bad_edit_or_a_failed_save_changes_nothing(path):
    document = Document.open(path)
    before = document.scene
    with pytest.raises(SceneError, match=r"blocks\[4\]\.state"):
        document.edit(before.data | {"blocks": [*before.data["blocks"], {"pos": [0, 0, 0], "state": "x"}]}, "")
    assert document.scene is before and not document.can_undo
    set_ticks(document, 5)
    with pytest.raises(SceneError, match="Cannot write"):
        document.save(path.parent / "absent" / "a.toml")
    assert (document.path, document.dirty) == (path, True)


def test_a_schematic_or_a_bundled_scene_is_never_overwritten(path, monkeypatch):
    schematic = write_structure(path.parent / "build.nbt")
    monkeypatch.setattr(resources, "SCENES", path.parent.resolve())
    for document in (Document(), Document.open(schematic), Document.open(path)):
        with pytest.raises(SceneError, match="no file of its own"):
            document.save()
    with pytest.raises(SceneError, match="cannot be saved as a schematic"):
        Document().save(schematic)


@pytest.mark.parametrize("name", ["a.toml", "a.JSON"])
def test_saving_elsewhere_repoints_includes_in_every_step(tmp_path, name):
    document = Document.open(write_structure(tmp_path / "建筑 1.NBT"), origin=(-5, 0, 3))
    assert (document.scene.version, document.scene.setup.blocks.get(-4, 0, 3).name) == ("1.20.1", "stone")
    set_ticks(document, 5)
    (tmp_path / "deeper").mkdir()
    saved = document.save(tmp_path / "deeper" / name)
    assert load(saved).data["include"] == [{"file": "../建筑 1.NBT", "origin": [-5, 0, 3]}]
    assert not (document.dirty or document.reload_if_changed())
    document.undo()
    assert meaning(load(document.save())) == meaning(document.scene)


def test_two_includes_merge_and_flatten(tmp_path):
    stone, ice = write_structure(tmp_path / "a.nbt"), write_structure(tmp_path / "b.nbt", "minecraft:ice")
    scene = load({"include": [{"file": stone}, {"file": ice, "origin": [1, 0, 0]}]})
    assert [scene.setup.blocks.get(x, 0, 0).name for x in range(3)] == ["air", "stone", "ice"]
    assert len(scene.kinds) == 2
    stone.unlink()
    assert meaning(load(self_contained(scene))) == meaning(scene)


def test_a_hopper_saved_without_its_block_entity_still_ticks(tmp_path):
    assert load(write_structure(tmp_path / "a.nbt", "minecraft:hopper")).setup.hoppers == ((1, 0, 0),)


def test_recovery_text_loads_from_anywhere(path):
    write_structure(path.parent / "build.nbt")
    document = Document.open(path)
    document.edit(document.scene.data | {"include": [{"file": "build.nbt"}]}, "")
    assert meaning(Document.recover(document.text()).scene) == meaning(document.scene)
    recovered = Document.recover(document.text(), path)
    assert (recovered.dirty, recovered.scene.data) == (True, document.scene.data)
    assert recovered.save().read_text(encoding="utf-8").startswith("# Mine")


def test_a_broken_file_leaves_the_last_good_scene(path):
    document = Document.open(path, game_version="1.20")
    set_ticks(document, 5)
    assert not document.reload_if_changed()
    path.write_text("ticks = ", encoding="utf-8")
    assert document.reload_if_changed()
    assert (document.scene.ticks, "line 1" in str(document.error)) == (5, True)
    assert not document.reload_if_changed()
    path.write_text("ticks = 99", encoding="utf-8")
    assert document.reload_if_changed()
    assert (document.scene.ticks, document.scene.version, document.error, document.dirty) == (99, "1.20", None, False)
    assert document.undo() and document.scene.ticks == 5


def test_a_deleted_file_leaves_unsaved_work(path):
    document = Document.open(path)
    path.unlink()
    assert document.reload_if_changed() and document.error and document.dirty


def test_a_changed_schematic_is_read_again_under_the_edits(tmp_path):
    schematic = write_structure(tmp_path / "build.nbt")
    document = Document.open(schematic)
    set_ticks(document, 5)
    touch_later(write_structure(schematic, "minecraft:ice"))
    assert document.reload_if_changed()
    assert (document.scene.setup.blocks.get(1, 0, 0).name, document.scene.ticks, document.dirty) == ("ice", 5, True)
