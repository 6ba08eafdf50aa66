import json
import random
import tomllib
from pathlib import Path

import numpy as np
import pytest

from sandbox import resources
from sandbox.physics.core.java import f32
from sandbox.physics.state.knockback_profile import PRESETS, KnockbackProfile
from sandbox.physics.state.level_parts.block_entities import Stack
from sandbox.scene import load
from sandbox.scene.bundled import bundled_scenes, topics
from sandbox.text import set_language
from tests.support.sample_scenes import PISTON_CHEST, everything, meaning, refusal


def blocks(*entries):
    return load({"blocks": list(entries)}).setup


def test_every_key_is_optional():
    scene = load({})
    assert (scene.version, scene.ticks, scene.tolerance, scene.title, scene.warnings) == ("1.21", 100, 0.0, "", [])
    assert (scene.setup.seed, scene.setup.block_updates, scene.setup.knockback) == (0, True, None)


def test_ticks_come_from_the_expectations_or_else_the_actions():
    data = tomllib.loads(PISTON_CHEST)
    assert load(data).ticks == 4
    del data["ticks"]
    assert load(data).ticks == 2
    del data["expect"]
    assert load(data).ticks == 101


def test_the_physics_receives_its_own_types():
    setup = load(everything()).setup
    player, zombie, sand, _, robot = setup.entities
    assert (player["type"].family, player["yaw"], player["effects"]) == ("player", f32(10.1), (("speed", 0),))
    assert repr(zombie["vel"]) == "Vec3(x=0.1, y=0.0, z=0.0)"
    assert (sand["block"].name, robot["type"].family, "inert" in robot) == ("gravel", "inert", False)
    assert setup.actions[0] == (0, "input", {"id": "a", "keys": {"forward", "jump"}, "yaw": 0.0})
    assert setup.containers == {(3, 64, 3): ((1, Stack("ender_pearl", 3)),)}
    assert setup.details == {(4, 64, 3): {"output": 1}}
    assert setup.pending_ticks == (((4, 64, 3), "comparator", 2, -1),)
    assert setup.blocks.get(2, 66, 2).short == "moving_piston[facing=up]"
    assert setup.moving_blocks[2, 66, 2].progress == 0.5
    assert setup.knockback == KnockbackProfile(always_extra_vertical=True, base_level=1)
    assert load({"knockback": "Kohi"}).setup.knockback is PRESETS["kohi"]


def test_a_later_entry_replaces_what_a_cell_held():
    setup = blocks(
        {"from": [0, 0, 0], "to": [3, 0, 0], "state": "hopper", "items": [{"item": "stone"}]},
        {"from": [2, -9, -9], "to": [2, 9, 9], "state": "cave_air"},
        {"pos": [0, 0, 0], "state": "hopper"},
    )
    assert setup.hoppers == ((1, 0, 0), (3, 0, 0), (0, 0, 0))
    assert sorted(setup.containers) == [(1, 0, 0), (3, 0, 0)]
    assert setup.blocks.get(2, 0, 0).is_air


def test_a_wide_floor_shares_its_sections_and_stays_editable():
    floor = {"from": [0, 3, 0], "to": [319, 3, 319], "state": "stone"}
    store = blocks(
        floor, {"from": [0, 4, 0], "to": [319, 4, 319], "state": "ice"}, {"pos": [0, 3, 0], "state": "air"}
    ).blocks
    assert len({id(section) for section in store.sections.values()}) == 2
    assert {state.name: count for state, count in store.state_counts().items()} == {"stone": 320**2 - 1, "ice": 320**2}


def test_former_names_are_accepted():
    scene = load(
        {
            "blocks": [{"pos": [0, 0, 0], "state": "minecraft:grass"}],
            "entities": [{"id": name, "type": name, "pos": [0, 0, 0]} for name in ("potion", "boat")],
        }
    )
    assert scene.setup.blocks.get(0, 0, 0).name == "short_grass"
    assert [kind.name for kind in scene.kinds.values()] == ["splash_potion", "oak_boat"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("suffix", [".TOML", ".Json"])
def test_files_as_people_save_them(tmp_path, encoding, suffix):
    clean = load(tomllib.loads(PISTON_CHEST))
    text = PISTON_CHEST if suffix == ".TOML" else json.dumps(clean.data, indent=1, ensure_ascii=False)
    path = tmp_path / f"我的 场景{suffix}"
    path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert (meaning(load(path)), load(path).title) == (meaning(clean), clean.title)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("piston[facing=east,extended=true]", " Minecraft:PISTON [ facing = East , extended = TRUE , ] "),
        ("piston[facing=east,extended=true]", "piston【facing=east，extended=true】"),
        ("ticks = 4", "ticks = 4.0"),
        ("pos = [2, 64, 0]", "pos = [2.0, 64.0, -0.0]"),
        ("from = [-2, 63, -2], to = [4, 63, 2]", "from = [4, 63, -2], to = [-2, 63, 2]"),
        ('"1.21"', "1.21"),
        ('"1.21"', '"1.21.0"'),
        ('"armor_stand"', '"MINECRAFT:Armor_Stand"'),
        ('"retract"', '"Retract"'),
    ],
)
def test_values_as_people_type_them(tmp_path, clean, typed):
    path = tmp_path / "typed.toml"
    path.write_text(PISTON_CHEST.replace(clean, typed), encoding="utf-8")
    assert clean in PISTON_CHEST
    assert meaning(load(path)) == meaning(load(tomllib.loads(PISTON_CHEST)))


def test_only_a_file_can_tell_1_20_from_1_2(tmp_path):
    (tmp_path / "a.toml").write_text("version = 1.20", encoding="utf-8")
    assert load(tmp_path / "a.toml").version == "1.20"
    assert 'could mean 1.2 or 1.20. Write it in quotes: "1.20"' in refusal({"version": 1.2})


def test_a_dict_is_copied_and_may_hold_tuples_and_arrays():
    entity = {"id": "a", "type": "tnt", "pos": np.array([0.5, 1, 2]), "vel": (0, 1, 0), "fuse": np.int64(3)}
    scene = load({"entities": [entity]})
    entity["id"] = "changed"
    assert scene.data == {"entities": [{"id": "a", "type": "tnt", "pos": [0.5, 1, 2], "vel": [0, 1, 0], "fuse": 3}]}


def test_the_version_can_be_overridden():
    assert load({"version": "nonsense"}, game_version="1.12.2").setup.rules.version == "1.12.2"
    assert load({}).with_version("1.21.2").setup.rules.version == "1.21.2"


def test_warnings_count_what_is_not_simulated():
    data = everything()
    data["blocks"] += [
        {"from": [0, 70, 0], "to": [1, 72, 0], "state": "end_portal"},
        {"pos": [7, 64, 6], "state": "create:shaft[axis=y]", "inert": True},
    ]
    data["actions"] += [{"tick": 1, "do": "set", "id": "tnt1", "effects": [{"id": "poison"}]}]
    scene = load(data)
    wanted = ["create:shaft ×2", "end_portal ×6", "mod:robot ×1", "poison ×1", "formula of 1.8.9", "tnt1 does not"]
    assert all(part in warning for part, warning in zip(wanted, scene.warnings, strict=True))
    set_language("zh")
    assert (scene.title, "占位物" in scene.warnings[0]) == ("全部", True)


def test_an_edit_keeps_the_sections_that_it_does_not_touch():
    floor, other = {"from": [0, 0, 0], "to": [40, 0, 0], "state": "stone"}, {"pos": [1, 0, 0], "state": "ice"}
    scene = load({"blocks": [floor]})
    appended = scene.with_data({"blocks": [floor, other]})
    replaced = appended.with_data({"blocks": [floor, other | {"state": "sand"}]})
    for edited, name in [(appended, "ice"), (replaced, "sand")]:
        assert edited.setup.blocks.sections[1, 0, 0] is scene.setup.blocks.sections[1, 0, 0]
        assert edited.setup.blocks.get(1, 0, 0).name == name
        assert meaning(edited) == meaning(load(edited.data))
    assert scene.setup.blocks.get(1, 0, 0).name == "stone"


def test_any_series_of_edits_equals_a_fresh_load():
    rng, scene = random.Random(5), load({"blocks": []})
    for _ in range(200):
        entries = scene.data["blocks"].copy()
        corners = {key: [rng.randint(-20, 20), rng.randint(-1, 1), rng.randint(-20, 20)] for key in ("from", "to")}
        new = [corners | {"state": rng.choice(["air", "stone", "ice"])}, {"pos": [0, 0, 0], "state": "hopper"}]
        start = max(len(entries) - rng.choice([0, 0, 0, 1, 2, 9]), 0)
        entries[start : start + rng.randrange(3)] = rng.sample(new, rng.randrange(2))
        scene = scene.with_data({"blocks": entries})
        assert meaning(scene) == meaning(load(scene.data))


def test_bundled_scenes_follow_the_index(tmp_path, monkeypatch):
    for name in ("a/one", "b/two", "b/three", "b/extra"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / f"{name}.toml").write_text(f'title = "{name}"', encoding="utf-8")
    (tmp_path / "index.toml").write_text(
        '[[topic]]\nfolder = "b"\ntitle.en = "B"\nscenes = ["two", "three"]', encoding="utf-8"
    )
    monkeypatch.setattr(resources, "SCENES", tmp_path)
    assert list(bundled_scenes()) == ["two", "three", "extra", "one"]
    assert [topic.title for topic in topics()] == ["B", "a"]
    assert load("TWO").title == "b/two"
    assert 'Did you mean "three"?' in refusal("thre")


def test_every_recording_loads(shared):
    paths = list(Path(shared / "recordings").rglob("*.json"))
    assert paths
    assert all(load(path).expectations for path in paths)
