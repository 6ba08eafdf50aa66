import math
import random
from dataclasses import replace

import moderngl
import numpy as np
import pytest

from sandbox.analysis.marks import ArrowMark, BoxMark, DimensionMark, FaceMark, LineMark, PointMark
from sandbox.files.errors import SceneError
from sandbox.physics.core.geometry import EAST, Vec3
from sandbox.physics.state.level_parts.block_entities import MovingBlock
from sandbox.render import scene_renderer
from sandbox.render.block_icons import BlockIcons
from sandbox.render.camera import Camera
from sandbox.render.context import offscreen_context, read_image
from sandbox.render.options import Cutaway, DrawOptions, Ghost
from tests.support.views import entity, state, world

BARE = DrawOptions(transparent=True)
SIDE = Camera(Vec3(0.5, 64.5, 0.5), distance=6).axis_view("+z")
CUBE = world({(0, 64, 0): "stone"})
SIZE = (200, 150)


def covered_span(image, camera):
    """The x coordinates between which the middle row is covered."""
    columns = np.flatnonzero(image[75, :, 3] > 127)
    return tuple(camera.point_under((column, 75), SIZE).x for column in (columns[0], columns[-1] + 1))


def machine(x):
    blocks = {(x - 1, 64, 0): "piston[facing=east]", (x + 1, 64, 0): "chest", (x, 64, -1): "slime_block"}
    view = world(
        blocks, [entity("ender_pearl", (x + 0.5, 64.5, 0.5))], fills=[((x - 2, 63, -2), (x + 2, 63, 2), "stone")]
    )
    marks = [BoxMark((x, 64, 0, x + 1, 65, 1), "slab", filled=True), ArrowMark(Vec3(x, 64, 0), Vec3(x, 66, 1), "x")]
    return view, Camera(Vec3(x + 0.375, 64.5, 0.5), distance=6), marks


def test_a_picture_is_the_same_at_the_world_border(new_painter):
    near, far = (new_painter()(*machine(x), DrawOptions(grid=False)) for x in (8, 29_999_000))
    assert near.std() > 20
    assert np.abs(near - far).max() <= 2


@pytest.mark.parametrize(("x", "gap"), [(0, 0.01), (0, 1e-7), (29_999_000, 0.01), (29_999_000, 1e-6)])
def test_a_tiny_gap_is_drawn_to_scale(paint, x, gap):
    face = x + 0.0625
    camera = Camera(Vec3(face - gap, 64.5, 0.5), distance=max(gap * 5, 1e-6)).axis_view("+z")
    line = LineMark((Vec3(face - gap, 64, 0.5), Vec3(face - gap, 65, 0.5)), "x")
    alpha = paint(world({(x, 64, 0): "chest"}), camera, [line])[75, :, 3]
    assert alpha[99:101].min() > 200
    assert 104 + np.argmax(alpha[104:] > 127) == pytest.approx(100 + gap / camera.blocks_per_pixel(SIZE), abs=1)


@pytest.mark.parametrize(
    ("block", "span"),
    [
        (lambda: MovingBlock(state("stone"), EAST, True, False, 0.25), (-0.75, 0.25)),
        (lambda: MovingBlock(state("stone"), EAST, False, False, 0.25), (0.75, 1.75)),
        (lambda: MovingBlock(state("sticky_piston[facing=east]"), EAST, False, True, 0.5), (0.0, 1.5)),
        (lambda: MovingBlock(state("piston_head[facing=east]"), EAST, True, True, 0.5), (-0.25, 0.5)),
    ],
)
def test_a_moving_block_is_drawn_at_its_offset(paint, block, span):
    assert covered_span(paint(world(moving={(0, 64, 0): block()}), SIDE), SIDE) == pytest.approx(span, abs=0.03)


def test_a_cutaway_removes_whole_layers_on_either_side(paint):
    row = world(fills=[((-1, 64, 0), (1, 64, 0), "stone")])
    for cutaway, span in ((Cutaway(0, 0), (-1, 1)), (Cutaway(0, 0, -1), (0, 2)), (None, (-1, 2))):
        image = paint(row, SIDE, options=replace(BARE, cutaway=cutaway))
        assert covered_span(image, SIDE) == pytest.approx(span, abs=0.03)


@pytest.mark.parametrize("orthographic", [False, True])
def test_a_mark_is_dimmer_behind_a_block_but_not_on_its_face(paint, orthographic):
    camera = replace(SIDE, orthographic=orthographic)

    def redness(z):
        pixel = paint(CUBE, camera, [PointMark(Vec3(0.5, 64.5, z), "x")])[75, 100]
        return pixel[0] - pixel[2]

    assert 30 < redness(-1.0) < redness(1.0) == redness(2.0)


def test_a_lit_face_does_not_fight_with_the_block(paint):
    camera, blue = Camera(Vec3(0.5, 65.0, 0.5), pitch=35, distance=1), (0.0, 0.0, 1.0, 1.0)
    lit = paint(CUBE, camera, [FaceMark((0, 65, 0, 1, 65, 1), "z", color=blue)])[55:95, 80:120]
    assert (lit[..., 2] - lit[..., 0]).min() > 100


def test_blocks_that_hide_the_selected_entity_fade(paint):
    view = world({(0, 64, 1): "stone"}, [entity("ender_pearl", (0.5, 64.375, 0.5))])

    def greenness(**options):
        pixel = paint(view, SIDE, options=replace(BARE, **options))[74, 100]
        return pixel[1] - pixel[0]

    assert greenness(selected_entity="ender_pearl") > 40
    assert greenness(selected_entity="ender_pearl", fade_occluders=False) == greenness() < 10


def test_ghosts_are_translucent(paint):
    for options in (
        replace(BARE, ghosts=(Ghost(entity("tnt", (0.5, 64, 0.5))),)),
        replace(BARE, ghost_blocks=(((0, 64, 0), state("stone")),)),
    ):
        assert 50 < paint(world(), SIDE, options=options)[75, 100, 3] < 200


def test_only_a_transparent_picture_has_no_sky(paint):
    for transparent in (False, True, False):
        assert paint(CUBE, SIDE, options=DrawOptions(transparent=transparent))[0, 0, 3] == 255 * (not transparent)


@pytest.mark.parametrize("orthographic", [False, True])
def test_redrawing_only_what_changed_equals_drawing_afresh(new_painter, orthographic):
    chance, paint = random.Random(4), new_painter()
    names = ["stone", "air", "glass", "water", "hopper", "slime_block", "oak_fence", "redstone_wire[power=9]"]

    def somewhere():
        return (chance.randrange(-20, 20), chance.randrange(62, 66), chance.randrange(-20, 20))

    view = world({somewhere(): chance.choice(names) for _ in range(2500)})
    camera = Camera(Vec3(0, 64, 0), distance=40, orthographic=orthographic)
    for step in range(6):
        cell = somewhere()
        view.blocks.put(cell, state(names[step]))
        view = replace(view, entities={"pig": entity("pig", (cell[0] + 0.5, 66, cell[2] + 0.5))} if step > 3 else {})
        arguments = (view, camera, (), DrawOptions(), (320, 240))
        assert np.array_equal(paint(*arguments), new_painter()(*arguments)), step


@pytest.mark.parametrize("scale", [1.0, 2.5])
@pytest.mark.parametrize("antialiasing", ["fast", "best"])
def test_marks_that_come_and_go_leave_nothing_behind(new_painter, scale, antialiasing):
    chance, paint = random.Random(7), new_painter()
    view = world(fills=[((-8, 63, -8), (8, 63, 8), "stone")])
    camera = Camera(Vec3(0, 64, 0), distance=20)

    def some_mark():
        x, y, z = start = Vec3(chance.uniform(-9, 9), chance.uniform(62, 67), chance.uniform(-9, 9))
        end = Vec3(x + chance.uniform(-2, 2), y + 1, z + chance.uniform(-2, 2))
        return chance.choice([
            ArrowMark(start, end, "x"), DimensionMark(start, end, "z", ""), PointMark(start, "y"),
            BoxMark((x, y, z, x + 1, y + 1, z + 1), "slab", filled=chance.random() < 0.5),
        ])  # fmt: skip

    marks = [some_mark() for _ in range(25)]
    for step in range(10):
        marks[chance.randrange(len(marks))] = some_mark()
        options = DrawOptions(scale=scale, antialiasing=antialiasing, hovered_cell=(step // 3, 63, 0))
        arguments = (view, camera, marks, options, (320, 240))
        assert np.array_equal(paint(*arguments), new_painter()(*arguments)), step


def test_an_edit_meshes_one_section_and_undoing_it_none(paint):
    before = world(fills=[((0, 64, 0), (79, 64, 79), "stone")])
    after = replace(before, blocks=before.blocks.copy())
    after.blocks.put((40, 64, 40), state("glass"))
    counts = []
    for view in (before, after, before):
        paint(view, SIDE)
        counts.append(paint.renderer.solids.terrain.sections_meshed)
    assert counts == [9, 10, 10]  # Of the 25 sections, the corners, the edges and the middle differ.


@pytest.mark.parametrize("orthographic", [False, True])
def test_a_sketch_covers_what_the_full_picture_covers(paint, monkeypatch, orthographic):
    monkeypatch.setattr(scene_renderer, "_QUADS_IN_A_FAST_FRAME", 0)
    paint.renderer.is_software = True
    pillars = [((x, 66, z), (x, 78, z), "blue_wool") for x in range(0, 21, 4) for z in range(0, 21, 4)]
    view = world(fills=[((0, 64, 0), (20, 65, 20), "red_wool"), *pillars])
    camera = Camera(orthographic=orthographic).framing((0, 64, 0, 21, 79, 21))
    sketch = paint(view, camera, options=replace(BARE, antialiasing="fast"), size=(400, 300))
    monkeypatch.undo()
    full = paint(view, camera, options=replace(BARE, antialiasing="fast"), size=(400, 300))
    assert not np.array_equal(sketch, full)
    assert (np.abs(sketch - full).max(axis=2) > 60)[full[..., 3] == 255].mean() < 0.05


def test_the_finer_sampling_of_a_graphics_card_gives_the_same_picture(new_painter):
    pictures = []
    for is_software in (True, False):
        paint = new_painter()
        paint.renderer.is_software = is_software
        pictures.append(paint(*machine(0), DrawOptions()))
    assert 0 < np.abs(pictures[0] - pictures[1]).mean() < 2


def test_a_block_shows_faintly_from_inside(paint):
    assert 30 < paint(CUBE, Camera(Vec3(0.5, 64.5, 0.5), distance=0.2))[75, 100, 3] < 128


def test_a_sketch_shows_true_shapes_from_every_side(paint, monkeypatch):
    """A plain box in place of each would cover the gaps."""
    paint.renderer.is_software = True
    options = replace(BARE, antialiasing="fast")
    for name in ("oak_stairs", "oak_fence[east=true,north=true]", "anvil"):  # Each adds to the sheets of the last.
        view = world({(0, 64, 0): name})
        for turn in range(4):
            camera = Camera(Vec3(0.5, 64.5, 0.5), distance=5, orthographic=True).orbit(170 * turn, 0)
            monkeypatch.setattr(scene_renderer, "_QUADS_IN_A_FAST_FRAME", 0)
            sketch = paint(view, camera, options=options, size=(300, 300))
            monkeypatch.undo()
            full = paint(view, camera, options=options, size=(300, 300))
            covered, wanted = sketch[..., 3] > 0, full[..., 3] > 0
            assert not np.array_equal(sketch, full)
            assert (covered & ~wanted).sum() < 0.2 * wanted.sum(), (name, turn)
            assert (covered & wanted).sum() > 0.5 * wanted.sum(), (name, turn)


def test_an_edit_shows_in_a_sketch_and_no_sketch_survives_into_the_picture_at_rest(new_painter, monkeypatch):
    monkeypatch.setattr(scene_renderer, "_QUADS_IN_A_FAST_FRAME", 0)
    paint = new_painter()
    paint.renderer.is_software = True
    before = world(fills=[((x, 64, 0), (x, 90, 0), "stone") for x in range(-20, 20, 2)])
    after = replace(before, blocks=before.blocks.copy())
    after.blocks.put((0, 70, 1), state("redstone_block"))
    camera = Camera(Vec3(0.5, 70.5, 1.5), distance=50)
    centres = [paint(view, camera, options=replace(BARE, antialiasing="fast"))[75, 100] for view in (before, after)]
    assert [bool(red - blue > 60) for red, _, blue, _ in centres] == [False, True]
    assert np.array_equal(paint(after, camera), new_painter()(after, camera))


def test_shapes_follow_the_version(paint):
    heights = [
        (paint(world({(0, 64, 0): "farmland"}, version=v), SIDE)[:, 100, 3] > 127).sum() for v in ("1.8.9", "1.21")
    ]
    assert heights[0] > heights[1]


def test_a_swarm_of_paths_is_drawn(paint):
    paths = [LineMark(tuple(Vec3(x / 50, 64 + y / 100, 0) for x in range(51)), "trail") for y in range(200)]
    assert covered_span(paint(world(), SIDE, paths), SIDE) == pytest.approx((0, 1), abs=0.03)


def test_numbers_beyond_all_reason_draw_nothing(paint):
    wild = [math.nan, math.inf, 1e300]
    view = world({(0, 64, 0): "stone"}, [entity("pig", (x, 64, 0), str(x)) for x in wild])
    marks = [PointMark(Vec3(x, 64, 0), "x", "label") for x in wild] + [LineMark((), "x")]
    marks += [FaceMark((x, 0, 0, x, 1, 1), "x") for x in wild]
    for selected in view.entities:
        assert np.array_equal(paint(view, SIDE, marks, replace(BARE, selected_entity=selected)), paint(CUBE, SIDE))


def test_the_callers_framebuffer_stays_bound(ctx, paint):
    mine = ctx.simple_framebuffer((4, 4))
    mine.use()
    paint(CUBE, SIDE, size=(0, 0))
    assert ctx.fbo is mine


def test_an_icon_shows_its_block(ctx):
    icons = BlockIcons(ctx)
    for name, channel in (("redstone_block", 0), ("slime_block", 1), ("water", 2)):
        image = read_image(icons.icon(state(name)))
        assert np.argmax(image.getpixel((48, 48))[:3]) == channel
        assert image.getpixel((0, 0))[3] == 0
    icons.release()


def test_a_missing_library_gives_advice(monkeypatch):
    def refuse(**_):
        raise Exception("libEGL.so not loaded")

    monkeypatch.setattr(moderngl, "create_context", refuse)
    with pytest.raises(SceneError, match="apt install libegl1"):
        offscreen_context()
