"""Files are read and written as their servers do."""

import shutil
from dataclasses import replace

import pytest
from ruamel.yaml import YAML

from sandbox import SceneError
from sandbox.features.knockback.files.server_files import read_server_file
from sandbox.features.knockback.files.server_writing import write_server_file
from sandbox.features.knockback.scenario import Scenario, run_scenario
from sandbox.physics.state.knockback_profile import KOHI

WIND = "knockback:\n  current: {current}\n  profiles:\n    kohi: {{horizontal: 0.35, add-vertical: 0}}\n    duel:\n"
PLUGIN = """\
attack-frequency:
  enabled: true
  playerDelay: 16
old-player-knockback:
  enabled: true
  worlds: []
  knockback-horizontal: 0.3
  enable-knockback-resistance: true
"""
FORK = """\
active: duel
kits:
  duel:
    slowdown: 0.5
    push: {ground: 0.3, air: 0.36}
    falloff: 0.02
    debug: false
  combo:
    slowdown: 0.5
"""
MEANINGS = "slowdown=friction,push.ground=horizontal,push.air=air_horizontal,falloff=range_factor,debug=ignore"


@pytest.fixture
def write(tmp_path):
    def write(text, name="k.yml"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def wind(current="duel", **keys):
    return WIND.format(current=current) + "".join(f"      {k.replace('_', '-')}: {v}\n" for k, v in keys.items())


def distance(profile, **scenario):
    return round(run_scenario(Scenario(**scenario), profile).distance, 4)


@pytest.mark.parametrize(
    ("keys", "sprint", "expected"),
    [
        ({"vertical": 0.36, "extra_horizontal": 0.1, "extra_vertical": 0}, True, 4.2654),
        ({"vertical": 0.36}, False, 1.4256),
        ({"vertical": 0.2, "vertical_min": 0.34, "add_vertical": 0.05}, False, 1.4881),
    ],
)
def test_windspigot(write, keys, sprint, expected):
    profile = read_server_file(write(wind("DUEL", horizontal=0.3, **keys))).named(None).profile
    assert distance(profile, sprint=sprint) == expected


def test_windspigot_falls_back_to_kohi_and_the_owner_is_told(write):
    found = read_server_file(write(wind("dule", horizontal=0.3)))
    assert found.current == "kohi" and 'names "dule"' in found.named(None).remarks[0]


def test_an_export_leaves_no_key_that_changes_the_hits(write):
    path = write(wind(vertical_min=0.34, add_vertical=0.05, add_horizontal=0.1, stop_sprint="false"))
    assert write_server_file(path, KOHI, name="duel") == []
    combo = Scenario("combo", sprint=True, sprint_reset=False, aim=20.0)
    ours = run_scenario(combo, replace(KOHI, double_root=True))
    assert run_scenario(combo, read_server_file(path).named(None).profile).path == ours.path


def test_a_dead_key_is_named_and_not_written(write):
    path = write("worlds:\n  default:\n    knockback: {horizontal: 0.3, extra-horizontal: 0.35}\n  lobby: {a: b}\n")
    found = read_server_file(path)
    assert (found.named(None).profile.extra_horizontal, found.named("lobby").profile.horizontal) == (0.5, 0.4)
    assert "never reads extra-horizontal" in found.named(None).remarks[0]
    write_server_file(path, KOHI)
    assert read_server_file(path).named(None).profile == KOHI


def test_sportpaper_reads_only_under_paper(write):
    path = write("bukkit: {a: 1}\npaper:\n  b: 2\nknockback: {horizontal: 0.1, vertical-limit: 1}\n")
    profile, remarks = read_server_file(path).named(None)
    assert profile.horizontal == 0.4 and "ignores" in remarks[0]
    write_server_file(path, KOHI)
    assert YAML().load(path)["paper"]["knockback"]["extra-horizontal"] == 0.425


def test_old_combat_mechanics(write):
    path = write(PLUGIN)
    profile = read_server_file(path).named(None).profile
    assert (profile.immunity_ticks, profile.resistance_rule) == (16, "scale")
    (blow,) = run_scenario(Scenario(resistance=0.5), profile).blows
    assert blow.velocity == (0.15, 0.36075, 0)
    write(PLUGIN.replace("true", "false"))
    assert read_server_file(path).named(None).profile is None
    write_server_file(path, profile)
    assert read_server_file(path).named(None).profile == profile
    write_server_file(path, KOHI)
    assert YAML().load(path)["attack-frequency"]["playerDelay"] == 20


MODESETS = "modesets:\n  old: [old-player-knockback]\n  fast: [Old-Player-Knockback, attack-frequency]\n  new: []\n"


def test_a_hit_delay_without_the_old_knockback_is_named(write):
    found = read_server_file(write("modesets: {quick: [attack-frequency], old: [old-player-knockback]}\n" + PLUGIN))
    assert found.named("default") is found.named("quick") and found.named("quick").profile is None
    assert "immunity_ticks = 16" in found.named("quick").remarks[-1]


def test_each_modeset_of_old_combat_mechanics_is_a_profile(write):
    path = write(MODESETS + "worlds:\n  arena: [old]\n  world: [new, old]\n" + PLUGIN)
    found = read_server_file(path)
    assert found.current == "new" and found.named(None).profile is None
    assert "switched off" in found.named(None).remarks[0]
    old, fast = (found.named(name) for name in ("old", "fast"))
    assert (old.profile.horizontal, old.profile.immunity_ticks, old.remarks) == (0.3, None, [])
    assert fast.profile == replace(old.profile, immunity_ticks=16)
    assert write_server_file(path, KOHI, name="old") == ["Players in these modesets do not get the settings: new."]
    assert read_server_file(path).named("old").profile.horizontal == KOHI.horizontal


@pytest.mark.parametrize(
    ("lists", "current", "is_on", "immunity"),
    [
        (MODESETS, "old", True, None),
        (MODESETS + "worlds: {world: [new], __default__: [fast, new]}\n", "fast", True, 16),
        ("modesets: {old: [old-player-knockback], new: [[]]}\n", "old", True, 16),
        ("modesets: {old: [old-tool-damage]}\n", "default", True, 16),
        ("always_enabled_modules: [old-player-knockback]\n", "default", True, None),
        ("always_enabled_modules: []\nmodesets: {old: [old-tool-damage]}\n", "default", False, None),
        ("disabled_modules: [Old-Player-Knockback]\n", "default", False, None),
    ],
)
def test_the_lists_that_switch_modules_on_and_off(write, lists, current, is_on, immunity):
    found = read_server_file(write(lists + PLUGIN))
    profile = found.named(None).profile
    assert (found.current, profile is not None, profile and profile.immunity_ticks) == (current, is_on, immunity)


@pytest.mark.parametrize(("blacklist", "words"), [("false", "acts only in"), ("true", "does not act in")])
def test_a_module_that_is_limited_to_some_worlds_says_so(write, blacklist, words):
    path = write(f"worlds-is-blacklist: {blacklist}\n" + PLUGIN.replace("[]", "[arena]"))
    assert read_server_file(path).named(None).remarks == [
        f"The module old-player-knockback {words} these worlds: arena."
    ]


@pytest.mark.parametrize(
    "text",
    [
        wind(horizontal=0.3, wtap_extra_horizontal=0.3, range_factor=0.02),
        "knockback:\n  friction: 2\n  horizontal: 0.3\n  vertical-limit: 0.4\n",
        "horizontal: 0.3\nvertical: 0.4\n",
        "profiles:\n  a: {horizontal: 0.3, verticalLimit: 0.4}\n",
        "- a list\n",
    ],
)
def test_a_strangers_file_is_neither_read_nor_written(write, text):
    path = write(text)
    for attempt in (lambda: read_server_file(path), lambda: write_server_file(path, KOHI)):
        with pytest.raises(SceneError, match="knockback map"):
            attempt()
    assert path.read_text(encoding="utf-8") == text


def test_merged_keys_count_and_are_not_changed_for_others(write):
    path = write(wind().replace("kohi: ", "kohi: &base ") + "      <<: *base\n      vertical: 0.2\n")
    assert read_server_file(path).named(None).profile.horizontal == 0.35
    write_server_file(path, replace(KOHI, horizontal=0.3))
    assert [each.profile.horizontal for each in read_server_file(path).profiles.values()] == [0.35, 0.3]


def test_a_fork_is_mapped_once_then_read_and_written(run, write):
    path = write(FORK)
    assert "say what these keys mean" in run("map k.yml --place kits.*")
    assert "does not say what this key means" in run("show k.yml", status=2)
    assert '"horizontal"' in run("map k.yml --place kits.* --keys falloff=horizntal", status=2)
    run(f"map k.yml --place kits.* --keys {MEANINGS} --friction-multiplies --fixed range_start=2")
    settings = run("show k.yml:duel --json")[0]["settings"]
    assert [settings[key] for key in ("friction", "air_horizontal", "range_factor", "range_start")] == [
        2,
        0.36,
        0.02,
        2,
    ]
    assert "differ" not in run("export k.yml,air_horizontal=0.4,friction=4 -o k.yml")
    assert path.read_text(encoding="utf-8") == FORK.replace("0.36", "0.4").replace("0.5", "0.25", 1)
    assert "will differ: vertical," in run("export kohi -o k.yml")
    assert YAML().load(path)["kits"]["duel"] == {
        "slowdown": 0.5, "push": {"ground": 0.35, "air": 0.35}, "falloff": 0.0, "debug": False,
    }  # fmt: skip


@pytest.mark.parametrize(("comment", "encoding"), [("# 击退\n", "gbk"), ("# qualité PvP\n", "cp1252")])
def test_one_line_changes_whatever_the_encoding_and_line_ends(run, tmp_path, comment, encoding):
    path = tmp_path / "k.yml"
    write_server_file(path, KOHI, "windspigot")
    before = comment.encode(encoding) + path.read_bytes().replace(b"\n", b"\r\n")
    path.write_bytes(before)
    run("export kohi,horizontal=0.3 -o k.yml")
    assert path.read_bytes() == before.replace(b"      horizontal: 0.35", b"      horizontal: 0.3", 1)
    run("export kohi -o k.yml --name new")
    assert path.read_bytes().count(b"\n") == path.read_bytes().count(b"\r\n") + 1


def test_a_scene_written_by_hand_is_not_replaced(run, write):
    path = write("# mine\nticks = 3\n", "a.toml")
    assert "--force" in run("compare kohi --scene a.toml", status=2)
    assert path.read_text(encoding="utf-8").startswith("# mine")


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("panda-world.yml:arena --sprint", 4.7985), ("panda-dead-key.yml --sprint", 4.1281),
        ("wind-no-wtap.yml --sprint", 4.2654), ("wind-current-case.yml", 1.4256), ("wind-add-and-floor.yml", 1.4881),
    ],
)  # fmt: skip
def test_reported_files(run, shared, tmp_path, words, expected):
    shutil.copytree(shared / "faults" / "knockback", tmp_path, dirs_exist_ok=True)
    assert round(run(f"compare {words} --json")["results"][0]["distance"], 4) == expected
