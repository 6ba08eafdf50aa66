import contextlib
import json
import math
import random
import re
import zipfile

import pytest

from sandbox import Simulation, check
from sandbox.cli import main
from sandbox.features.game.logs.game_log import parse_log
from sandbox.features.game.logs.log_result import with_expectations
from sandbox.features.game.logs.seeding import seeded
from sandbox.features.game.mismatch_report import write_report
from sandbox.files.errors import SceneError
from sandbox.scene import load
from tests.support import mod_logs
from tests.support.driver import Driver
from tests.support.mod_logs import as_log, explosion_lines, flight_lines, movement_lines, snbt, states, tnt_lines
from tests.support.mutations import mutations
from tests.support.pack_player import logged_by_the_pack

FLOOR = [{"from": [1190, 63, -9], "to": [1260, 63, 30], "state": "obsidian"}]
PEARL = {"id": "pearl", "type": "ender_pearl", "pos": [1200.53, 65.52, 0.46], "vel": [1.234, 0.437, 0.271]}
SNOWBALL = {"id": "snow", "type": "snowball", "pos": [1200.53, 65.52, 0.46], "vel": [0.5, 0.2, 0]}
THROWS = {"ticks": 40, "blocks": FLOOR, "entities": [SNOWBALL, PEARL]}
CHARGES = [
    {"id": f"tnt{n}", "type": "tnt", "pos": [1200.5, 64, 0.5], "vel": [0.01 * n, 0.2, 0.02], "fuse": 6 + n // 2}
    for n in range(4)
]
CANNON = {"ticks": 12, "blocks": FLOOR, "entities": CHARGES}


def compare(data, lines):
    return parse_log(as_log(lines)).compare(load(data))


def test_a_flight_finds_its_entity_and_its_offset_and_says_what_it_proves():
    lines = flight_lines(load(THROWS), "pearl")
    later = THROWS | {"entities": [SNOWBALL], "actions": [{"tick": 7, "do": "spawn"} | PEARL]}
    pos, vel = list(states(load(THROWS), "pearl"))[5]
    midway = THROWS | {"entities": [PEARL | {"pos": list(pos), "vel": list(vel)}]}
    for data, offset in ((THROWS, 1), (later, 7), (midway, -4)):
        found = compare(data, lines)
        assert (found.difference, found.rounding, found.matches[0][:3]) == (
            None,
            0.05,
            ("projectiles", "pearl", offset),
        )
        assert check(load(with_expectations(load(data), found))) is None and len(found.expectations) > 20
    assert "within the log's rounding" in found.sentence and "within 0.05 of ours, and no more" in found.notes[1]
    assert found.warnings == ["Lines from before or after the run, or about bystanders, were left out: 5."]


def test_a_difference_shows_just_past_the_rounding_and_not_before():
    lines = flight_lines(load(THROWS), "pearl")
    true = [pos.x for pos, _ in states(load(THROWS), "pearl")]
    for error in (0.004, 0.03):
        found = compare(THROWS | {"entities": [PEARL | {"pos": [1200.53 - error, 65.52, 0.46]}]}, lines)
        visible = next((n + 1 for n, x in enumerate(true) if f"{x - error:.1f}" != f"{x:.1f}"), None)
        assert (found.difference and found.difference[:3]) == (visible and (visible, "pearl", "pos.x"))
    wall = THROWS | {"blocks": [*FLOOR, {"from": [1210, 64, -9], "to": [1210, 80, 9], "state": "stone"}]}
    assert compare(wall, lines).difference[1:] == ("pearl", "removed", False, True)


def test_of_an_evening_the_last_shot_counts():
    other = flight_lines(load(THROWS | {"entities": [PEARL | {"pos": [0, 90, 0]}]}), "pearl")
    good = flight_lines(load(THROWS), "pearl")
    bad = [re.sub(r"mot\[ [\d.]+", "mot[ 9.9", line) if line.startswith("tick:   9") else line for line in good]
    assert compare(THROWS, bad + good + other).difference is None
    assert compare(THROWS, good + bad + other).difference[:4] == (10, "pearl", "vel.x", 9.9)
    assert "The starts differ" in compare(THROWS, other).notes[-1]


def test_each_tnt_of_a_stack_takes_its_own_line():
    lines = tnt_lines(load(CANNON))
    found = compare(CANNON, lines[::-1])
    assert (found.difference, found.rounding, sorted(match.id for match in found.matches)) == (
        None,
        5e-7,
        ["tnt0", "tnt1", "tnt2", "tnt3"],
    )
    assert compare(CANNON, tnt_lines(load(CANNON), 1)).difference is None
    lines[2] = re.sub(r"E \[ ([\d.]+)", lambda end: f"E [ {float(end[1]) + 2e-6:.6f}", lines[2])
    assert compare(CANNON, lines).difference[:3] == (7, "tnt2", "pos.x")


def test_explosions_are_placed_by_game_time():
    lines = explosion_lines(load(CANNON))
    found = compare(CANNON, lines)
    assert (found.difference, found.matches[0].offset, found.matches[0].readings) == (None, -1200, 4)
    assert compare(CANNON, [line.replace("1207", "1208") for line in lines]).difference[::2][:2] == (8, "missing")


@pytest.mark.parametrize(("version", "component"), [("1.21", "push.x"), ("1.21.2", None)])
def test_a_push_is_compared_only_while_carpet_printed_it_right(version, component):
    data = {"version": version, "ticks": 2, "entities": [PEARL | {"pos": [2.5, 64, 0.5], "vel": [0, 0, 0]}]}
    data["actions"] = [{"tick": 1, "do": "explode", "pos": [0.5, 64, 0.5]}]
    lines = ["tick : 50", "#1->[ 0.5, 64.1, 0.5 ]", "  - [ 2.5, 64.0, 0.5 ] dV[ {}, 0.1, 0.0 ] ender_pearl(2)"]
    assert compare(data, [line.format(0.7) for line in lines]).matches[0].readings == 2
    assert compare(data, [line.format(0.7) for line in lines]).difference is None
    difference = compare(data, [line.format(0.2) for line in lines]).difference
    assert (difference and difference.component) == component


FORMS = {
    "as it is": lambda text: text,
    "german": lambda text: re.sub(r"(?<=\d)[.,](?=\d)", lambda mark: ",."[mark[0] == ","], text),
    "french": lambda text: re.sub(r"(?<=\d)[.,](?=\d)", lambda mark: ",\u202f"[mark[0] == ","], text),
    "french in cp1252": lambda text: re.sub(r"(?<=\d)[.,](?=\d)", lambda mark: ",?"[mark[0] == ","], text),
    "no prefix": lambda text: text.replace(mod_logs.PREFIX, ""),
    "colours": lambda text: text.replace("(", "§7(§r").replace("[1", "[§c1"),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("chinese", [False, True])
def test_moves_in_any_language_and_locale(form, chinese):
    scene = load(CANNON)
    found = parse_log(FORMS[form](as_log(movement_lines(scene, chinese=chinese)))).compare(scene)
    assert (found.difference, found.matches[0].offset, found.matches[0].readings, found.warnings) == (
        None,
        -1200,
        26,
        [],
    )


def test_a_piston_push_that_differs_is_named():
    scene = load("piston-limit")
    lines = movement_lines(scene)
    assert parse_log(as_log(lines)).compare(scene).difference is None
    assert parse_log(as_log(lines[:8] + lines[10:])).compare(scene).difference is None
    changed = [line.replace("moved for (0.15", "moved for (0.16") for line in lines]
    assert parse_log(as_log(changed)).compare(scene).difference.component == "result.x"


def test_data_get_is_exact_and_finds_its_ticks():
    flight = list(states(load(THROWS), "pearl"))
    whole = [
        f"末影珍珠拥有以下实体数据：{{Motion: {snbt(vel)}, Air: 300s, Pos: {snbt(pos)}}}" for pos, vel in flight[2:9:3]
    ]
    bare = [f"Enderperle hat die folgenden Objektdaten: {snbt(vector)}" for state in flight[:4] for vector in state]
    for lines, last in ((whole, 8), (bare, 3), (bare + bare, 3)):
        found = compare(THROWS, lines)
        assert (found.difference, found.rounding, found.last_tick) == (None, 0, last)
    ours = flight[5][1].y
    whole[1] = whole[1].replace(repr(ours), repr(math.nextafter(ours, 9)))
    found = compare(THROWS, whole)
    assert found.difference == (5, "pearl", "vel.y", math.nextafter(ours, 9), ours)
    assert check(load(with_expectations(load(THROWS), found))).tick == 5


@pytest.mark.parametrize("kind", ["ender_pearl", "arrow", "falling_block"])
def test_a_rounded_flight_seeds_a_scene_that_agrees_with_all_of_it(kind):
    rng = random.Random(kind)
    shot = PEARL | {"type": kind, "vel": [rng.uniform(0.5, 1.4), rng.uniform(0.5, 1), rng.uniform(0, 0.5)]}
    log = parse_log(as_log(flight_lines(load({"ticks": 25, "entities": [shot]}), "pearl")))
    start = seeded(load({}), log.tracks)
    assert start.data["entities"][0]["type"] == kind and "is not exact" in start.sentence
    assert start.data["entities"][0]["vel"] == pytest.approx(shot["vel"], abs=0.005)
    assert log.compare(load(start.data)).difference is None


def test_seeding_moves_the_scenes_own_entity(tmp_path, capsys):
    (tmp_path / "latest.log").write_text(as_log(tnt_lines(load(CANNON | {"entities": CHARGES[3:]}))))
    (tmp_path / "a.json").write_text(json.dumps(CANNON | {"entities": [CHARGES[3] | {"vel": [-0.02, 0.2, 0]}]}))
    command = ["compare", str(tmp_path / "a.json"), "--against", str(tmp_path / "latest.log")]
    assert main(command) == 1 and "Start the entity from the log" in capsys.readouterr().out
    assert main([*command, "--save-start", str(tmp_path / "b.toml"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["matches"][0]["id"] == "tnt3"
    assert load(tmp_path / "b.toml").data["entities"] == [CHARGES[3]]


def private_scene(folder):
    book = {"item": "written_book", "contents": {"author": "Notch_99"}}
    data = load("pearl-corrector").data
    text = json.dumps(data).replace('"player"', '"Notch_99"').replace('"type": "Notch_99"', '"type": "player"')
    data = {key: value for key, value in json.loads(text).items() if key not in ("stops", "sweep", "clip")}
    data["blocks"] = [*data["blocks"], {"pos": [40, 0, 0], "state": "chest", "items": [book]}]
    (folder / "Notch_99.json").write_text(json.dumps(data | {"title": "Notch_99's", "meta": {"by": "Notch_99"}}))
    return load(folder / "Notch_99.json")


@pytest.mark.parametrize("source", ["pack", "movement"])
def test_a_report_repeats_the_mismatch_and_names_nobody(tmp_path, source, capsys):
    scene = private_scene(tmp_path)
    if source == "pack":
        text = re.sub(r"( 9 pearl \[)[-\d.]+", r"\g<1>7.5", logged_by_the_pack(scene, tmp_path).read_text())
    else:
        lines = movement_lines(scene)
        text = as_log([*lines[:-1], re.sub(r"@ \[[-\d.]+", "@ [7.5", lines[-1])])
    log = parse_log(f"{text}[CHAT] <Notch_99> see {tmp_path}\n")
    before = log.compare(scene).difference
    write_report(scene, log, tmp_path / "report.zip")
    with zipfile.ZipFile(tmp_path / "report.zip") as report:
        everything = b"".join(map(report.read, report.namelist())).decode()
        report.extractall(tmp_path / "out")
    assert "notch" not in everything.lower() and tmp_path.name not in everything and "Edition 1.21" in everything
    assert (
        main(["compare", str(tmp_path / "out/scene.toml"), "--against", str(tmp_path / "out/game.log"), "--json"]) == 1
    )
    after = json.loads(capsys.readouterr().out)["difference"]
    assert (after["tick"], after["game"], after["ours"]) == (before.tick, 7.5, before.ours)


def test_mutated_logs_raise_only_our_error():
    data = CANNON | {"ticks": 3, "entities": [CHARGES[0] | {"fuse": 2}, PEARL]}
    scene = load(data)
    lines = [*flight_lines(scene, "pearl"), *tnt_lines(scene), *explosion_lines(scene), *movement_lines(scene)]
    outcomes = set()
    for text in mutations("\n".join([*lines, f"x: {snbt(PEARL['pos'])}"]), "[](),.-E@#:09\n٣", 120):
        with contextlib.suppress(SceneError):
            outcomes.add(parse_log(text).compare(scene).difference is None)
    assert outcomes == {True, False}


def test_a_dropped_log_seeds_agrees_and_is_reported(tmp_path):
    (tmp_path / "latest.log").write_text(as_log(flight_lines(load(THROWS), "pearl")))
    with Driver({"blocks": FLOOR}) as ui:
        ui.viewer.drop([tmp_path / "latest.log"])
        ui.settle()
        assert ui.shows("start an entity from the log")
        ui.click("Start from the log")
        assert ui.shows("agree within the log's rounding") and ui.shows("follows ender_pearl")
        ui.menu("Tools", "Report a mismatch…")
        ui.fill("file name", tmp_path / "r.zip")
    assert zipfile.ZipFile(tmp_path / "r.zip").namelist() == ["scene.toml", "game.log", "report.txt"]


@pytest.mark.parametrize(
    ("timing", "place"),
    [({"when": {"id": "alex", "condition": "pos.y < 69"}}, {}), ({"tick": 2}, {"dimension": "the_nether"})],
)
def test_a_report_repeats_a_throw_that_waits_or_is_in_another_dimension(tmp_path, timing, place):
    player = {"id": "alex", "type": "player", "pos": [1200.5, 70, 0.5]} | place
    throw = {"do": "throw", "id": "alex", "type": "ender_pearl", "as": "pearl"} | timing
    scene = load({"ticks": 30, "blocks": [FLOOR[0] | place], "entities": [player], "actions": [throw]})
    pearl = Simulation(scene).run(12).world.entities["pearl"]
    log = parse_log(f"[sandbox] 12 pearl {list(pearl.pos)} {list(pearl.vel)} 0")
    write_report(scene, log, tmp_path / "report.zip")
    assert "simulation agree" in zipfile.ZipFile(tmp_path / "report.zip").read("report.txt").decode()
