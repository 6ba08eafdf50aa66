"""What must hold in any world. Random worlds come from fixed seeds, and the bundled scenes join them."""

import math
import random

import pytest

import sandbox
from sandbox.analysis.steps import describe
from sandbox.analysis.world_view import view_of, with_writes, writes_within
from sandbox.physics.core.geometry import cell_box, cell_of, grown, overlaps
from sandbox.physics.core.rules import RELEASES, release_index
from sandbox.physics.gameplay.creatures import player
from sandbox.physics.state import trace
from sandbox.physics.state.level_parts.population import section_of
from sandbox.physics.state.setup import INPUT_KEYS
from sandbox.physics.tick.phases import run_tick, start_world, trace_tick
from sandbox.scene.bundled import bundled_scenes
from sandbox.text import set_language
from tests.support.random_worlds import TICKS, odd_scene, random_scene
from tests.support.worlds import act, block, entity, fill, history, simulate

SEEDS = range(120)
SOURCES = [*bundled_scenes(), *SEEDS]
LONGEST_RUN = 60
TERRAIN = ["stone", "air", "oak_slab", "ice"]


def load(source):
    return sandbox.load(random_scene(source) if isinstance(source, int) else source)


def bits(view):
    """As text, which tells −0.0 from 0.0."""
    entities = [(name, entity.fields["pos"], entity.fields["vel"]) for name, entity in view.entities.items()]
    moving = [(cell, block.carried, block.progress) for cell, block in view.moving.items()]
    return repr(entities), view.entities, moving, view.tables | {"moving": None}


def assert_same(first, second):
    assert bits(first) == bits(second)
    assert not first.blocks.differences(second.blocks)


@pytest.mark.parametrize("source", SOURCES)
def test_tracing_and_snapshots_change_no_bit(source):
    scene = load(source)
    start, plain, traced, restored = [start_world(scene.setup) for _ in range(4)]
    for _ in range(min(scene.ticks, LONGEST_RUN)):
        before = view_of(traced)
        run_tick(plain)
        root = trace_tick(traced)
        snapshot = restored.copy()
        run_tick(restored)  # This must not reach into the snapshot.
        run_tick(restored := snapshot)
        assert traced.digest(start) == restored.digest(start) == plain.digest(start)
        assert_same(view_of(traced), view_of(plain))
        assert_same(with_writes(before, writes_within(root)), view_of(plain))


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_step_has_a_story(language):
    set_language(language)
    for seed in SEEDS[::3]:
        world = start_world(load(seed).setup)
        for node in (node for _ in range(TICKS) for node in trace_tick(world).walk()):
            story = describe(node)
            assert story.title and story.sentence and "{" not in story.sentence


def test_folded_steps_keep_their_writes_and_unfold(monkeypatch):
    monkeypatch.setattr(trace, "STEP_BUDGET", 0)
    world = start_world(sandbox.load("piston-chest").setup)
    before, again = view_of(world), world.copy()
    root = trace_tick(world)
    assert not root.find("clip")
    assert_same(with_writes(before, writes_within(root)), view_of(world))
    assert trace_tick(again, frozenset([root.find("moving_block")[0].path])).find("piston_push")


def test_a_move_never_ends_inside_a_full_block():
    moves = 0
    for seed in SEEDS:
        world = start_world(load(seed).setup)
        for _ in range(TICKS):
            view, root = view_of(world), trace_tick(world)
            changed = {write.target for _, write in writes_within(root) if write.field == "block"}
            for move in (node for node in root.find("move") if node.find("collide")):
                start = move.data["box"]
                end = next((write.after for _, write in writes_within(move) if write.field == "box"), start)
                for *cell, state in view.blocks.find(cell_of(*end[:3]), cell_of(*end[3:])):
                    if state.shape.is_cube and not state.variable_shape and tuple(cell) not in changed:
                        cube = cell_box(tuple(cell))
                        assert overlaps(start, cube) or not overlaps(grown(end, -2e-7, -2e-7, -2e-7), cube), seed
                moves += 1
    assert moves > 1000


@pytest.mark.parametrize("seed", range(40))
def test_odd_scenes_stay_finite_and_consistent(seed):
    world = start_world(sandbox.load(odd_scene(seed)).setup)
    for _ in range(TICKS):
        run_tick(world)
        for body in world.entities.values():
            assert all(map(math.isfinite, (*body.pos, *body.vel, *body.box)))
            assert body.vehicle is None or body.id in world.entities[body.vehicle].passengers
            assert body.section is None or world.home.population.sections[section_of(*body.pos)][body.id] is body


def test_pistons_never_ask_more_than_the_limit():
    limited = [release for release in RELEASES if release_index(release) >= release_index("1.11")]
    clamps = 0
    for seed in range(200):
        world = start_world(sandbox.load(random_scene(seed, limited)).setup)
        for _ in range(TICKS):
            totals = {}
            for node in trace_tick(world).find("piston_limit"):
                key = node.subject, node.data["axis"]
                totals[key] = totals.get(key, 0) + node.data["allowed"]
                clamps += node.data["clamped"]
                assert abs(totals[key]) <= 0.51 + 1e-15, seed
    assert clamps > 0


@pytest.mark.parametrize("version", ["1.8.9", "1.16.5", "1.21", "26.3"])
def test_skipping_the_server_tick_changes_no_bit(version, monkeypatch):
    def server_velocities():
        rng = random.Random(version)
        steps = [block((rng.randint(-8, 8), rng.randint(63, 66), rng.randint(-8, 8)), state) for state in TERRAIN * 15]
        keys = [
            act(t, "input", id="e", keys=rng.sample(INPUT_KEYS, 2), yaw=rng.uniform(0, 360)) for t in range(0, 500, 9)
        ]
        walker = entity("player", (0.5, 68, 0.5), invulnerable=True)
        sim = simulate([fill((-60, 62, -60), (60, 63, 60)), *steps], [walker], keys, version)
        return repr(history(sim, 500, lambda e: e.server_vel))

    with_shortcuts = server_velocities()
    monkeypatch.setattr(player, "skip_server_tick", lambda *_: None)
    assert server_velocities() == with_shortcuts
