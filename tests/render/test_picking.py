import pytest

from sandbox.physics.core.geometry import EAST, UP, WEST, Vec3
from sandbox.physics.state.level_parts.block_entities import MovingBlock
from sandbox.render.blocks.occluders import occluding_cells
from sandbox.render.bounds import world_bounds
from sandbox.render.camera import Camera, Ray
from sandbox.render.options import Cutaway
from sandbox.render.picking import EntityHit, pick, pick_block
from tests.support.views import entity, state, world

EASTWARDS = Ray(Vec3(-40.0, 64.5, 0.5), Vec3(1.0, 0.0, 0.0))
DOWNWARDS = Ray(Vec3(0.5, 90.0, 0.5), Vec3(0.0, -1.0, 0.0))


@pytest.mark.parametrize("x", [0, -17, 29_999_000])
def test_the_point_is_exactly_on_the_true_shape(x):
    hit = pick(world({(x, 64, 0): "chest", (x + 20, 64, 0): "stone"}), EASTWARDS)
    assert (hit.cell, hit.face, hit.point) == ((x, 64, 0), WEST, (x + 0.0625, 64.5, 0.5))


def test_a_ray_passes_over_a_carpet():
    assert pick(world({(0, 64, 0): "red_carpet", (5, 64, 0): "stone"}), EASTWARDS).cell == (5, 64, 0)
    assert pick(world({(0, 64, 0): "red_carpet"}), EASTWARDS) is None


@pytest.mark.parametrize("name", ["redstone_wire", "lever[face=floor]", "cobweb", "rail", "tripwire", "powder_snow"])
def test_a_block_with_no_collision_is_picked_by_its_model(name):
    hit = pick(world({(0, 64, 0): name, (0, 63, 0): "stone"}), DOWNWARDS)
    assert (hit.cell, hit.face) == ((0, 64, 0), UP)


def test_water_is_picked_only_when_it_is_alone():
    pond = world({(0, 64, 0): "water", (0, 63, 0): "stone"})
    assert pick_block(pond, DOWNWARDS).cell == (0, 63, 0)
    assert pick_block(world({(0, 64, 0): "water"}), DOWNWARDS).cell == (0, 64, 0)


def test_what_is_cut_away_or_faded_is_passed():
    tower = world(fills=[((0, 60, 0), (0, 70, 0), "stone")], entities=[entity("pig", (0.5, 71, 0.5))])
    assert pick(tower, DOWNWARDS, Cutaway(1, 64)).cell == (0, 64, 0)
    assert pick(tower, DOWNWARDS, Cutaway(1, 64), ignore={(0, 64, 0)}).cell == (0, 63, 0)


@pytest.mark.parametrize(("wall", "seen"), [("glass", True), ("slime_block", True), ("stone", False)])
def test_an_entity_is_picked_through_what_can_be_seen_through(wall, seen):
    view = world({(0, 64, 0): wall}, [entity("ender_pearl", (2.0, 64.4, 0.5))])
    assert isinstance(pick(view, EASTWARDS), EntityHit) == seen


def test_a_moving_block_is_picked_where_it_is():
    hit = pick(world(moving={(1, 64, 0): MovingBlock(state("stone"), EAST, True, False, 0.5)}), EASTWARDS)
    assert (hit.cell, hit.moving, hit.point.x, hit.state.name) == ((1, 64, 0), True, 0.5, "stone")


def test_only_the_blocks_in_the_way_fade():
    pearl = entity("ender_pearl", (0.875, 64.0, 0.5))
    blocks = {(0, 64, 3): "stone", (0, 64, 2): "glass", (0, 64, -1): "stone", (1, 64, 0): "stone", (0, 63, 0): "stone"}
    assert occluding_cells(world(blocks), pearl.box, Camera(pearl.pos).axis_view("+z")) == {(0, 64, 3)}


def test_bounds_hold_blocks_and_entities():
    view = world({(-20, 5, 3): "stone", (2, 40, 3): "stone", (99, 99, 99): "air"}, [entity("fireball", (0, 6, 9))])
    assert world_bounds(view) == (-20, 5, 3, 3, 41, 9.5)
    assert world_bounds(world()) is None
