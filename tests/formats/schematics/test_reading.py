import contextlib
import copy
import gzip
import random
import subprocess
import sys

import nbtlib
import pytest

from sandbox.files.errors import SceneError
from sandbox.formats.builds.opening import read_outline, read_schematic
from sandbox.formats.nbt.binary import read_nbt, write_nbt
from sandbox.formats.nbt.tags import Array, Byte, Long
from sandbox.scene import load
from tests.support.builds import (
    STONE,
    litematic,
    machine,
    mcedit,
    nbt_bytes,
    region,
    save,
    solid_litematic,
    sponge,
    structure,
)


@pytest.fixture
def read(tmp_path):
    return lambda root, **placing: read_schematic(save(tmp_path / "build.nbt", root), **placing)


def states(schematic):
    return {cell: state.short for cell, state in schematic.blocks.blocks()}


def row(schematic):
    return [state for _, state in sorted(states(schematic).items())]


def test_everything_in_a_machine_is_kept(read):
    build = read(machine(), origin=(100, 64, -7))
    assert row(build) == ["hopper", "hopper", "comparator", "moving_piston[facing=east]", "create:shaft[axis=x]"]
    assert build.blocks.at((104, 64, -7)).type.inert
    pearls = {"slot": 2, "item": "ender_pearl", "count": 3, "contents": '{components:{"minecraft:damage":1}}'}
    cog = {"slot": 0, "item": "create:cog", "count": 1, "inert": True}
    assert all(entity.pop("nbt").startswith('{id:"') for entity in build.entries["entities"])
    assert build.entries == {
        "blocks": [
            {"pos": [101, 64, -7], "state": "hopper", "items": [cog, pearls]},
            {"pos": [100, 64, -7], "state": "hopper"},
            {"pos": [102, 64, -7], "state": "comparator", "output": 7},
        ],
        "entities": [
            {"id": "birch_boat", "type": "birch_boat", "pos": [100.5, 65, -6.5], "vel": [0.125, 0, -1e-4],
             "on_ground": True},
            {"id": "zombie", "type": "zombie", "pos": [100.5, 65, -6.5], "baby": True, "vehicle": "birch_boat"},
            {"id": "item_frame", "type": "item_frame", "pos": [102.5, 65.5, -6.96875], "facing": "south",
             "rotation": 5, "item": "stone"},
            {"id": "contraption", "type": "create:contraption", "pos": [104.5, 65, -6.5], "inert": True},
        ],
        "pending_ticks": [
            {"pos": [100, 65, -7], "block": "water", "delay": 1, "priority": 0},
            {"pos": [102, 64, -7], "block": "comparator", "delay": 2, "priority": -1},
        ],
        "moving_blocks": [
            {"pos": [103, 64, -7], "state": "slime_block", "facing": "east", "progress": 0.5, "extending": True,
             "source": False},
        ],
    }  # fmt: skip


def test_the_crop_is_inclusive_in_world_coordinates(read):
    build = read(machine(), origin=(100, 64, -7), crop=((101, 0, -7), (102, 65, -7)))
    assert row(build) == ["hopper", "comparator"]
    assert [entity["id"] for entity in build.entries["entities"]] == ["item_frame"]
    assert len(build.entries["pending_ticks"]) == 1
    assert "moving_blocks" not in build.entries
    assert "Nothing is inside" in read(machine(), crop=((50, 0, 0), (60, 9, 9))).warnings[-1]


@pytest.mark.parametrize("kinds", [2, 5, 33, 130, 600])
def test_indices_straddle_longs(read, kinds):
    palette = "[" + ",".join(f'{{Name:"mod:b{index}"}}' for index in range(kinds)) + "]"
    indices = random.Random(kinds).choices(range(kinds), k=19 * 3 * 7)
    expected = {(at % 19 - 9, at // 133 - 1, at // 19 % 7): f"mod:b{index}" for at, index in enumerate(indices)}
    assert states(read(litematic(region(palette, indices, (19, 3, 7))), origin=(-9, -1, 0))) == expected


def test_air_in_a_later_region_hides_nothing(read):
    regions = region(STONE, [1, 1], (2, 1, 1), (5, 5, 5)), region(STONE, [0, 1], (2, 1, 1), (6, 5, 5))
    assert sorted(states(read(litematic(*regions)))) == [(0, 0, 0), (1, 0, 0), (2, 0, 0)]


@pytest.mark.parametrize("version", [1, 2, 3])
def test_sponge_varints_of_several_bytes(read, version):
    palette = {"minecraft:air": 0, "minecraft:ice": 300, "minecraft:piston[facing=up]": 20000}
    build = read(sponge(palette, [0xAC, 2, 0, 0xA0, 0x9C, 1], (1, 3, 1), version))
    assert states(build) == {(0, 0, 0): "ice", (0, 2, 0): "piston[facing=up]"}


@pytest.mark.parametrize("pos", ["[200.5d,60.0d,-9.5d]", "[0.5d,0.0d,0.5d]"], ids=["world", "local"])
def test_sponge_entities_in_either_frame(read, tmp_path, pos):
    extra = f'Offset:[I;200,60,-10],Entities:[{{Id:"minecraft:tnt",Pos:{pos},Fuse:9s}}]'
    build = read(sponge({"stone": 0}, [0], (1, 1, 1), extra=extra))
    assert build.entries["entities"][0].pop("nbt").endswith("Fuse:9s}")
    assert build.entries["entities"] == [{"id": "tnt", "type": "tnt", "pos": [0.5, 0, 0.5], "fuse": 9}]
    assert read_outline(tmp_path / "build.nbt") == ((1, 1, 1), (200, 60, -10))


@pytest.mark.parametrize(
    ("data_version", "entry", "state"),
    [
        (2230, '{Name:"cobblestone_wall",Properties:{east:"true",west:"false"}}', "cobblestone_wall[east=low]"),
        (2586, '{Name:"cauldron",Properties:{level:"2"}}', "water_cauldron[level=2]"),
        (2586, '{Name:"cauldron",Properties:{level:"0"}}', "cauldron"),
        (2586, '{Name:"grass_path"}', "dirt_path"),
        (1631, '{Name:"stone_slab"}', "smooth_stone_slab"),
        (1976, '{Name:"stone_slab"}', "stone_slab"),
        (2230, '{Name:"redstone_wire",Properties:{east:"up"}}', "redstone_wire[east=up,west=side]"),
        (5023, '{id:"minecraft:piston",properties:{facing:"up"}}', "piston[facing=up]"),
        (1343, '{Name:"minecraft:wool",Properties:{color:"silver"}}', "light_gray_wool"),
        (1343, '{Name:"minecraft:wooden_slab",Properties:{variant:"birch",half:"top"}}', "birch_slab[type=top]"),
        (
            1343,
            '{Name:"unlit_redstone_torch",Properties:{facing:"east"}}',
            "redstone_wall_torch[facing=east,lit=false]",
        ),
    ],
)
def test_old_spellings_are_upgraded(read, data_version, entry, state):
    build = read(structure(entry, data_version=data_version))
    assert (row(build), build.warnings) == ([state], [])


def test_an_unknown_property_is_never_dropped_silently(read):
    build = read(structure('{Name:"piston",Properties:{facing:"sideways"}}'))
    assert row(build) == ["piston"]
    assert "piston[facing=sideways]" in build.warnings[0]


@pytest.mark.parametrize(
    ("data_version", "block", "version", "warned"),
    [(3465, "stone", "1.20.1", False), (3690, "stone", "1.20.3", False), (3700, "crafter", "1.21", True),
     (99999, "stone", "26.3", True), (0, "stone", None, False), (0, "oak_shelf", "1.21.9", True)],
)  # fmt: skip
def test_the_version_has_the_builds_blocks(read, data_version, block, version, warned):
    build = read(structure(f'{{Name:"{block}"}}', data_version=data_version))
    assert (build.version, bool(build.warnings)) == (version, warned)


@pytest.mark.parametrize(
    ("blocks", "size", "expected"),
    [
        ([(1, 0), (85, 0), (85, 0), (102, 0)], (4, 1, 1),
         ["stone", "oak_fence[east=true,west=true]", "oak_fence[west=true]", "glass_pane"]),
        ([(139, 0)] * 3, (3, 1, 1),
         ["cobblestone_wall[east=low]", "cobblestone_wall[east=low,up=false,west=low]", "cobblestone_wall[west=low]"]),
        ([(64, 5), (64, 9)], (1, 2, 1),
         ["oak_door[facing=south,hinge=right,open=true]", "oak_door[facing=south,half=upper,hinge=right,open=true]"]),
        ([(54, 2), (54, 2)], (2, 1, 1), ["chest[type=left]", "chest[type=right]"]),
        ([(53, 0), (53, 2)], (2, 1, 1), ["oak_stairs[facing=east,shape=outer_right]", "oak_stairs[facing=south]"]),
        ([(53, 2), (53, 0)], (2, 1, 1), ["oak_stairs[facing=south]", "oak_stairs[facing=east,shape=inner_right]"]),
        ([(152, 0), (55, 15)], (2, 1, 1), ["redstone_block", "redstone_wire[east=side,power=15,west=side]"]),
        ([(175, 4), (175, 8)], (1, 2, 1), ["rose_bush", "rose_bush[half=upper]"]),
    ],
)  # fmt: skip
def test_numbered_blocks_take_their_state_from_neighbours(read, blocks, size, expected):
    assert row(read(mcedit(blocks, size))) == expected


def test_numbered_blocks_of_mods_are_stand_ins(read):
    extra = 'AddBlocks:[B;16b],SchematicaMapping:{"ic2:cable":257s}'
    assert row(read(mcedit([(1, 3), (1, 0)], (2, 1, 1), extra))) == ["ic2:cable[data=3]", "stone"]


def test_motion_that_is_not_finite_becomes_zero(tmp_path):
    root = structure('{Name:"stone"}', entities='[{pos:[0.5d,1d,0.5d],nbt:{id:"minecart",Motion:[1d,2d,3d]}}]')
    root["entities"][0]["nbt"]["Motion"][1] = nbtlib.Double("nan")
    scene = load(save(tmp_path / "cart.NBT", root))
    assert scene.setup.entities[0]["vel"] == (1, 0, 3)
    assert "not a finite number" in scene.warnings[0]


BAD_FILES = {
    "is empty": lambda: b"",
    "cut short": lambda: gzip.compress(nbt_bytes(machine())[:-30]),
    "not an NBT file": lambda: b"PK\x03\x04 a zip archive",
    "holds no build": lambda: write_nbt({"Data": {"LevelName": "world"}}),
    "wrong type": lambda: write_nbt({"Regions": {"r": {"Position": "here"}}}),
    "does not match the size": lambda: nbt_bytes(litematic(region(STONE, [1], (30000, 30000, 30000)))),
    "or the palette": lambda: nbt_bytes(litematic(region(STONE, [3], (1, 1, 1)))),
    "256 MB": lambda: gzip.compress(bytes(1 << 22)) * 65,
    "100,000 entities": lambda: write_nbt({"size": [1, 1, 1], "blocks": [], "entities": [{}] * 100_001}),
    "20 million": lambda: solid_litematic((400, 128, 400)),
}


@pytest.mark.parametrize("problem", BAD_FILES)
def test_bad_files_are_refused_by_name(tmp_path, problem):
    path = tmp_path / "坏 file.litematic"
    path.write_bytes(BAD_FILES[problem]())
    with pytest.raises(SceneError, match=problem) as refusal:
        read_schematic(path)
    assert refusal.value.file == str(path)


def test_an_origin_beyond_the_world_is_refused(read):
    with pytest.raises(SceneError, match="30 million"):
        read(machine(), origin=(29_999_999, 0, 0))


def places_in(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places_in(value[key])


@pytest.mark.parametrize(
    "root",
    [
        machine(),
        sponge({"chest": 0}, [0], (1, 1, 1), 3, extra='Offset:[I;1,2,3],Entities:[{Id:"tnt",Pos:[0d,0d,0d]}]'),
        mcedit([(54, 2), (36, 1)], (2, 1, 1), "AddBlocks:[B;0b],TileEntities:[{x:1,y:0,z:0,blockId:1}]"),
        structure('{Name:"hopper"}', entities='[{pos:[0d,0d,0d],nbt:{id:"slime",Size:1,Health:4f,Rotation:[1f,2f]}}]'),
    ],
    ids=["litematic", "sponge", "mcedit", "structure"],
)
def test_a_mutated_build_loads_or_is_refused(tmp_path, root):
    generator, original, loaded = random.Random(7), read_nbt(nbt_bytes(root)), 0
    junk = [
        0,
        -1,
        Byte(9),
        2**31 - 1,
        Long(2**62),
        float("nan"),
        1e300,
        "",
        "A[=]\n",
        [],
        [1, 2, 3],
        {},
        Array("i", b""),
    ]
    for _ in range(250):
        mutant = read_nbt(write_nbt(original))
        parent, key = generator.choice(list(places_in(mutant)))
        parent[key] = copy.copy(generator.choice(junk))
        (tmp_path / "mutant.schem").write_bytes(write_nbt(mutant))
        with contextlib.suppress(SceneError):
            load(tmp_path / "mutant.schem")
            loaded += 1
    assert 0 < loaded < 250


def test_asking_for_the_suffixes_loads_no_numpy():
    code = "import sys; from sandbox.formats.schematics import SUFFIXES; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
