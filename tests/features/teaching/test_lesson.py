from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sandbox
from sandbox.analysis.timeline import Cursor, Timeline
from sandbox.features.teaching.finding import find_stop, keys_for
from sandbox.features.teaching.lesson import Lesson
from sandbox.features.teaching.runs import Runs
from sandbox.scene import SceneError, load
from sandbox.scene.loading import load_text
from sandbox.scene.schema.lessons.stops import STOP
from sandbox.text import set_language
from tests.support.lessons import STOPS, corner, visit

X_CLIP = {"step": "clip", "where": {"axis": "x"}}


@pytest.mark.parametrize(
    ("placeholder", "text"),
    [
        ("{step.request}", "0.6"),
        ("{step.result}", "0.11"),
        ("{step.axis} {step.blocker} {step.blocker_name}", "X (1, 64, 1) oak_planks"),
        ("{step.blocker.z} {step.blocker[1]} {step.box.min_y}", "1 64 64"),
        ("{step(move).request.y} {step(gravity).gravity}", "−0.34 0.04"),
        ("{tnt.pos.x@0} {tnt.pos.x@1} {'tnt'.pos.x@-1} {tnt.fuse@+2}", "0.4 0.51 0.4 77"),
        ("{tnt.pos@1 - tnt.pos@0}", "(0.11, −0.2, 0.8)"),
        ("{abs(step.result - step.request) * 100:0} {-(1 + 2) / 4}", "49 −0.75"),
        ("{length(tnt.vel@0):3} {count(step.blocker_cells)}", "1.044 1"),
        ("{tnt.vel.y:exact} {tnt.vel.y:1}", "−0.33999999999999997 −0.3"),
        ("{step.result@1.8.9} in {version@1.8.9}, not {version}", "0.6 in 1.8.9, not 1.21"),
        ("{tick} {tnt.on_ground} {tnt.vehicle} {{}}", "1 false none {}"),
    ],
)
def test_placeholders(placeholder, text):
    found = visit(X_CLIP | {"caption": placeholder})
    assert (found.words.caption, found.problems) == (text, ())


def test_before_is_the_state_before_the_step():
    assert visit({"step": "gravity", "caption": "{tnt.vel.y@before} {tnt.vel.y}"}).words.caption == "−0.3 −0.34"


def test_a_step_of_another_kind_is_the_subjects_own():
    items = [{"id": name, "type": "tnt", "pos": [x, 70, 0], "vel": [x, 0, 0]} for name, x in [("a", 1), ("b", 2)]]
    assert visit({"tick": 1, "subject": "b", "caption": "{step(move).request.x}"}, entities=items).words.caption == "2"


def test_numbers_follow_the_scene_and_the_version():
    stop = X_CLIP | {"caption": "{step.result}"}
    nearer = [{"id": "tnt", "type": "tnt", "pos": [0.5, 64.2, 0.4], "vel": [0.6, -0.3, 0.8]}]
    assert visit(stop, entities=nearer).words.caption == "0.01"
    assert visit(stop, version="1.8.9").words.caption == "0.6"


@pytest.mark.parametrize(
    ("placeholder", "advice"),
    [
        ("{step.reslt}", 'Did you mean "result"'),
        ("{tmt.pos}", 'Did you mean "tnt"'),
        ("{tnt.pos.w}", "x, y, z"),
        ("{step(colide).result}", 'Did you mean "collide"'),
        ("{step.blocker[3]}", "no item 3"),
        ("{tnt.pos@-5}", "outside the run"),
        ("{tnt.pos@9999999}", "outside the run"),
        ("{1 / (tnt.fuse - 80)}", "divides by zero"),
        ("{tnt.type * 2}", "does not apply"),
        ("{tnt.pos.__class__}", "no field"),
    ],
)
def test_a_placeholder_without_a_value_says_why(placeholder, advice):
    found = visit(X_CLIP | {"caption": f"It is {placeholder}."})
    assert found.words.caption == "It is ?."
    assert advice in found.words.warning
    assert found.problems[0].place == "stops[0].caption"


def test_problems_name_the_line():
    scene = load_text('ticks = 1\n\n[[stops]]\ntick = 1\ncaption = "{nobody.pos}"\n')
    assert [problem.place for problem in Lesson(Runs(scene)).problems()] == ["line 5, stops[0].caption"]


@pytest.mark.parametrize(
    ("stop", "tick", "axis"),
    [
        ({}, 1, 1),
        ({"occurrence": 2}, 1, 2),
        ({"occurrence": 4}, 2, 1),
        ({"tick": 1, "occurrence": -1}, 1, 0),
        ({"where": {"axis": "y"}, "occurrence": -1}, 4, 1),
        ({"where": {"blocker_name": "minecraft:oak_planks"}}, 1, 0),
        ({"where": {"blocker": [1, 64, 1]}}, 1, 0),
        ({"where": {"blocker": False}}, 1, 2),
        ({"notable": True, "occurrence": 2}, 1, 0),
        ({"inside": "collide", "subject": "tnt", "tick": 3}, 3, 1),
        ({"version": "1.8.9", "occurrence": 2}, 1, 0),
    ],
)
def test_finding_a_step(stop, tick, axis):
    (side,) = visit({"step": "clip"} | stop).sides
    assert (side.cursor.tick, side.node.data["axis"], side.subject) == (tick, axis, "tnt")


@pytest.mark.parametrize("stop", [{"inside": "piston_push"}, {"subject": "pearl"}, {"tick": 1, "occurrence": 4}])
def test_a_step_that_does_not_happen_withdraws_the_caption(stop):
    found = visit({"step": "clip", "caption": "It is blocked.", "believed": "It is not."} | stop)
    assert (found.words.caption, found.words.believed) == ("", "")
    assert "does not happen in 1.21" in found.words.warning


def test_a_misspelt_kind_and_an_impossible_version_are_told_apart():
    assert 'Did you mean "piston_push"' in visit({"step": "piston_psh"}).words.warning
    honey = [{"pos": [0, 60, 0], "state": "honey_block"}]
    assert "cannot run in 1.8.9" in visit({"version": "1.8.9"}, blocks=honey).words.warning


def test_two_versions_have_a_readout_each():
    assert visit(STOPS[2]).readouts == ((("step.result.x", "0.6"),), (("step.result.x", "0.11"),))


def test_the_language_switches_and_falls_back_on_english():
    lesson = Lesson(Runs(load(corner(stops=STOPS))))
    assert lesson.visit(0).words.caption == "It moves by (0.6, −0.3, 0.8)."
    set_language("zh")
    assert lesson.visit(0).words.caption == "它移动 (0.6, −0.3, 0.8)。"
    assert lesson.visit(1).words.caption == "The floor allows −0.2."


@pytest.mark.parametrize("name", ["piston-chest", "pearl-corrector"])
def test_the_keys_made_for_any_step_find_it_again(name):
    timeline = Timeline(load(name).setup)
    for tick in range(3):
        for node in timeline.trace(tick).walk():
            cursor = Cursor(tick, node.path)
            assert find_stop(timeline, STOP.read(keys_for(timeline, cursor, 4), ()), 4) == cursor


def test_a_stop_made_at_a_landing_goes_with_the_landing():
    timeline = Timeline(load(corner()).setup)
    keys = keys_for(timeline, Cursor(1, timeline.trace(1).find("clip")[0].path), 4)
    (side,) = visit(keys, entities=[{"id": "tnt", "type": "tnt", "pos": [0.4, 64.2, 0.4]}]).sides
    assert (side.cursor.tick, side.node.data["blocker_name"]) == (3, "stone")


def test_a_stop_at_an_ordinary_step_goes_with_the_event_of_its_tick():
    timeline = Timeline(load(corner()).setup)
    keys = keys_for(timeline, Cursor(1, timeline.trace(1).find("drag")[-1].path), 4)
    (side,) = visit(keys, entities=[{"id": "tnt", "type": "tnt", "pos": [0.4, 64.2, 0.4]}]).sides
    assert (side.cursor.tick, side.node.data) == (3, side.timeline.trace(3).find("drag")[1].data)


def test_a_stop_at_a_whole_tick_goes_with_its_event():
    keys = keys_for(Timeline(load(corner()).setup), Cursor(1), 4)
    (side,) = visit(keys, entities=[{"id": "tnt", "type": "tnt", "pos": [0.4, 64.2, 0.4]}]).sides
    assert side.cursor == Cursor(3)


def test_a_missing_translation_is_pointed_out_only_in_a_translated_lesson():
    def problems(*captions):
        return Lesson(Runs(load(corner() | {"stops": [{"caption": each} for each in captions]}))).problems()

    set_language("zh")
    assert not problems("落地", "反弹")
    assert [problem.place for problem in problems({"en": "A", "zh": "甲"}, {"en": "B"})] == ["stops[1].caption"]


PIECES = "tnt step tick .pos .vel .x .box .result [0] [9] ( ) + - * / 0 1e308 abs length count @1 @-1 @before :3 ' { }"


@given(st.lists(st.sampled_from(PIECES.split()), max_size=7))
def test_any_placeholder_gives_text_or_a_refusal(pieces):
    with suppress(SceneError):
        assert visit(X_CLIP | {"caption": "It is {" + "".join(pieces) + "}"}).words.caption.startswith("It is ")


@pytest.mark.parametrize("keys", [{}, {"step": "move"}])
def test_a_stop_whose_condition_never_holds_says_so(keys):
    entities = [{"id": "tnt", "type": "tnt", "pos": [0, 64, 0]}]
    scene = sandbox.load({"entities": entities, "ticks": 5, "stops": [{"when": "pos.y > 1000"} | keys]})
    assert "waits for does not come by tick 5" in Lesson(Runs(scene)).visit(0).words.warning
