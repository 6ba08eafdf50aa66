import json
import random

import numpy as np
import pytest
from PIL import Image

from sandbox.analysis.marks import FaceMark
from sandbox.cli import main
from sandbox.files.errors import SceneError
from sandbox.physics.core.block_state import block_state
from sandbox.physics.core.geometry import EAST, Vec3
from sandbox.physics.core.rules import rules_for
from sandbox.physics.state.level_parts.block_entities import MovingBlock
from sandbox.render.blocks.deciding_shapes import deciding_shapes
from sandbox.render.camera import Camera
from sandbox.render.mesh import COLOR, COVERAGE
from sandbox.render.models.looks import COLLISION_SHAPES, OWN_LOOK
from sandbox.render.options import DrawOptions
from sandbox.render.textures.pack_look import look_of
from sandbox.render.tiles.pixels import CUT_OUT, OPAQUE, TRANSLUCENT
from sandbox.scene.schema.names import BLOCK
from tests.support import packs
from tests.support.packs import BLUE, GREEN, RED, YELLOW, plain, png, write_pack
from tests.support.views import world

RULES = rules_for("1.21")
QUARTERS_FILE = "assets/minecraft/textures/block/quarters.png"
HUES = {"r": RED, "g": GREEN, "b": BLUE, "y": YELLOW}


@pytest.fixture
def jar(tmp_path):
    return write_pack(tmp_path / "1.21.jar")


@pytest.fixture
def look(jar):
    return look_of([jar], "1.21")


def mesh(look, state, cell=(0, 0, 0)):
    return look.block_mesh(BLOCK.read(state, ()), RULES, cell)


def quarters_seen(paint, look, state, yaw, pitch):
    """The hues at the top left, top right, bottom left and bottom right, however they are lit."""
    camera = Camera(Vec3(0.5, 0.5, 0.5), yaw=yaw, pitch=pitch, distance=3, orthographic=True)
    picture = paint(world({(0, 0, 0): state}), camera, options=DrawOptions(look, transparent=True))
    rows, columns = np.nonzero(picture[:, :, 3] == 255)
    seen = [
        picture[int(np.quantile(rows, y)), int(np.quantile(columns, x)), :3] for y in (0.2, 0.8) for x in (0.2, 0.8)
    ]
    return "".join(
        max(HUES, key=lambda hue: np.dot(HUES[hue][:3], color) / np.linalg.norm(HUES[hue][:3])) for color in seen
    )


# Looking south, west, north and east; then down with north at the top, and up with south at the top.
SIDES = [(0, 0), (90, 0), (180, 0), (270, 0), (180, 89), (0, -89)]


@pytest.mark.parametrize(("state", "expected"), [("stone", "rgby"), ("bricks", "rgby"), ("bedrock", "gryb")])
def test_a_picture_is_upright_on_every_side_even_after_locked_turns(paint, look, state, expected):
    seen = [quarters_seen(paint, look, state, *side) for side in SIDES[:5]]
    assert seen == [expected] * 5
    # From below, the camera that looks south has north at the top.
    assert quarters_seen(paint, look, state, *SIDES[5]) == expected[::-1]


def test_a_turned_face_and_an_unlocked_turn_carry_the_picture_clockwise(paint, tmp_path):
    turned = {"parent": "block/stone", "elements": [packs.box([0, 0, 0], [16, 16, 16], face={"rotation": 90})]}
    changes = {"models/block/magma.json": turned, "blockstates/stone.json": packs.only("stone", y=90)}
    jar = write_pack(tmp_path / "a.jar", packs.files() | {f"assets/minecraft/{k}": v for k, v in changes.items()})
    look = look_of([jar], "1.21")
    assert quarters_seen(paint, look, "magma_block", 0, 0) == quarters_seen(paint, look, "stone", 180, 89) == "bryg"


@pytest.mark.parametrize("facing", packs.TURNS)
def test_variants_turn_the_model_to_where_the_shape_is(look, facing):
    for state in (f"piston[extended=true,facing={facing}]", f"piston_head[facing={facing}]"):
        assert mesh(look, state).bounds == pytest.approx([16 * end for end in BLOCK.read(state, ()).shape.bounds])
        assert mesh(look, state).quads[:, :, 5].max() < 0


def test_multipart_conditions_and_tilted_elements(look):
    bounds = {
        "oak_fence": (6, 0, 6, 10, 16, 10), "oak_fence[north=true,east=true]": (6, 0, 0, 16, 16, 10),
        "oak_fence[waterlogged=true]": (6, 0, 0, 10, 16, 10), "short_grass": (0.8, 0, 0.8, 15.2, 16, 15.2),
        "lever": (5, 0, 4, 11, 1 + 10 * 0.75**0.5 + 0.5, 8 + 5 + 0.75**0.5),
    }  # fmt: skip
    for state, expected in bounds.items():
        assert mesh(look, state).bounds == pytest.approx(expected)
    shape = OWN_LOOK.block_mesh(block_state("bamboo"), RULES, (5, 0, 9)).bounds
    drawn = mesh(look, "bamboo", (5, 0, 9)).bounds
    assert drawn[0] != 6 and drawn[0] + drawn[3] == pytest.approx(shape[0] + shape[3], abs=0.1)


def test_tints_frames_and_coverage(paint, look):
    assert mesh(look, "short_grass").quads[0, 0, COLOR] * 255 == pytest.approx([0x80, 0xC0, 0x40, 255])
    assert [mesh(look, f"redstone_wire[power={n}]").quads[0, 0, COLOR][0] for n in (0, 15)] == pytest.approx([0.3, 1])
    assert quarters_seen(paint, look, "magma_block", 0, 0) == "yyyy"
    coverages = [set(mesh(look, state).quads[:, 0, COVERAGE]) for state in ("stone", "grass_block", "glass")]
    assert coverages == [{OPAQUE}, {OPAQUE, CUT_OUT}, {TRANSLUCENT}]


def test_whatever_is_lacking_keeps_our_model(look):
    for state in ("chest", "sand", "hopper", "water"):
        assert mesh(look, state) is mesh(OWN_LOOK, state)
    assert look.warnings == []
    assert mesh(look, "ice") is mesh(OWN_LOOK, "ice")
    assert "models/block/loop.json" in look.warnings[0]


def test_a_moving_piston_is_drawn_from_the_pack_and_as_shapes(look):
    block = MovingBlock(block_state("piston", {"facing": "east"}), EAST, False, True, 0.25, 0.0)
    assert look.moving_mesh(block, RULES).quads[:, :, 5].max() < 0
    assert (
        look.moving_mesh(block, RULES).bounds
        == COLLISION_SHAPES.moving_mesh(block, RULES).bounds
        == (0, 0, 0, 28, 16, 16)
    )
    assert mesh(COLLISION_SHAPES, "oak_fence").bounds == (6, 0, 6, 10, 24, 10)


def test_packs_lie_on_the_jar_in_order_with_their_overlays(paint, jar, tmp_path):
    blue = write_pack(tmp_path / "蓝 pack", {QUARTERS_FILE: png(plain(BLUE, (512, 512)))})
    overlays = {"entries": [{"formats": [30, 40], "directory": "now"}, {"formats": 99, "directory": "later"}]}
    contents = {"pack.mcmeta": b"\xef\xbb\xbf" + json.dumps({"overlays": overlays}).encode()}
    contents |= {
        f"{folder}{QUARTERS_FILE}": png(plain(hue)) for folder, hue in (("", RED), ("now/", GREEN), ("later/", YELLOW))
    }
    green = write_pack(tmp_path / "green.zip", contents)
    nested = write_pack(tmp_path / "nested.zip", {f"My pack/{QUARTERS_FILE}": png(plain(RED))})
    stacks = [[blue, jar], [jar, blue, green], [green, blue, jar], [jar, nested]]
    assert [quarters_seen(paint, look_of(stack, "1.21"), "stone", 0, 0)[0] for stack in stacks] == list("bgbr")


def test_a_pack_of_pictures_takes_its_models_from_the_installed_jar(tmp_path, game_folder):
    pack = write_pack(tmp_path / "pack.zip", {QUARTERS_FILE: png(plain(RED))})
    assert "Add the game's jar" in look_of([pack], "1.21").warnings[0]
    jars = [write_pack(game_folder / f"versions/{version}/{version}.jar") for version in ("1.20.1", "1.21", "1.9")]
    assert [look_of([pack], version).packs.paths[0] for version in ("1.20.1", "26.2")] == jars[:2]


def test_a_jar_from_before_1_13(tmp_path):
    contents = {
        "blockstates/slime.json": {"variants": {"normal": {"model": "slime"}}},
        "models/block/slime.json": {"textures": {"all": "blocks/slime"}, "elements": [packs.box([1, 1, 1], [2, 2, 2])]},
        "textures/blocks/slime.png": png(plain(GREEN)),
    }
    jar = write_pack(tmp_path / "1.8.9.jar", {f"assets/minecraft/{name}": value for name, value in contents.items()})
    assert mesh(look_of([jar], "1.8.9"), "slime_block").bounds == (1, 1, 1, 2, 2, 2)


def spoiled(value, rng):
    if isinstance(value, bytes):
        return value[: rng.randrange(len(value))] if rng.random() < 0.1 else value
    if rng.random() < 0.02:
        return rng.choice([None, -1, 1e400, "", "#all", "../x", [], [[]], {}, True, {"": 0}])
    if isinstance(value, dict):
        return {key: spoiled(inner, rng) for key, inner in value.items()}
    return [spoiled(inner, rng) for inner in value] if isinstance(value, list) else value


def test_a_spoiled_pack_never_raises(tmp_path):
    sound = packs.files()
    names = [name.rpartition("/")[2].removesuffix(".json") for name in sound if "blockstates" in name]
    warned = 0
    for seed in range(25):
        rng = random.Random(seed)
        look = look_of([write_pack(tmp_path / "a.jar", {k: spoiled(v, rng) for k, v in sound.items()})], "1.21")
        assert all(np.isfinite(mesh(look, name).quads).all() and len(mesh(look, name)) for name in names)
        warned += bool(look.warnings)
        look.packs.close()
    assert warned > 20


@pytest.mark.parametrize(
    ("content", "message"), [(b"PK?", "not a zip"), (None, "no such file"), ({"a": b""}, "no assets")]
)
def test_what_is_no_pack_is_named(tmp_path, content, message):
    path = tmp_path / "x.zip"
    if content:
        path.write_bytes(content) if isinstance(content, bytes) else write_pack(path, content)
    with pytest.raises(SceneError, match=rf"x\.zip: .*{message}"):
        look_of([path], "1.21")


def test_the_shape_behind_a_blocking_face_is_outlined():
    view = world({(0, 0, 0): "oak_fence", (0, -1, 0): "stone", (1, 0, 0): "stone"})
    marks = deciding_shapes(view, [FaceMark((0.375, 1.2, 0.4, 0.375, 1.5, 0.6), "blocking")])
    assert [mark.box for mark in marks] == [(0.375, 0, 0.375, 0.625, 1.5, 0.625)]


@pytest.mark.parametrize("options", [["a.png"], ["a.png", "--panels"], ["a.webp", "--ticks", "0:1", "--fps", "2"]])
def test_render_takes_packs(needs_gl, jar, tmp_path, monkeypatch, options):
    monkeypatch.chdir(tmp_path)
    pack = write_pack(tmp_path / "p.zip", {QUARTERS_FILE: png(plain((255, 0, 255, 255)))})
    stack = ["--resource-pack", str(jar), "--resource-pack", str(pack)]
    assert main(["render", "piston-chest", "--size", "480x360", *stack, "-o", *options]) == 0
    red, green, blue = np.array(Image.open(options[0]).convert("RGB"), int).transpose(2, 0, 1)
    assert ((red > 150) & (blue > 150) & (green < 40)).mean() > 0.01
