"""26.3 writes a block's default state as its name alone."""

import pytest

from sandbox.features.game.pasted_text import parse_paste
from sandbox.features.game.pasting import paste_into
from sandbox.formats.nbt.binary import write_nbt
from sandbox.formats.nbt.snbt import parse_snbt
from sandbox.scene import load
from tests.support.builds import litematic, region, save

SPELLINGS = ['"minecraft:{}"', '{{"":"minecraft:{}"}}', '{{id:"minecraft:{}"}}']


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_structure_has_them_in_palettes_pistons_and_falling_blocks(tmp_path, spelling):
    stone, moving, slime, anvil = map(spelling.format, ("stone", "moving_piston", "slime_block", "anvil"))
    text = f"""{{DataVersion:5023, size:[2,3,1], palette:[{stone},{moving}],
        blocks:[{{pos:[0,0,0],state:0}},{{pos:[1,0,0],state:1,nbt:{{blockState:{slime},facing:5}}}}],
        entities:[{{pos:[0.5d,2.0d,0.5d],nbt:{{id:"minecraft:falling_block",BlockState:{anvil}}}}}]}}"""
    (tmp_path / "a.nbt").write_bytes(write_nbt(parse_snbt(text)))
    setup = load(tmp_path / "a.nbt").setup
    found = [setup.blocks.get(0, 0, 0), setup.moving_blocks[1, 0, 0].carried, setup.entities[0]["block"]]
    assert [state.name for state in found] == ["stone", "slime_block", "anvil"]


def test_a_litematic_has_them_in_its_palette(tmp_path):
    path = save(tmp_path / "a.litematic", litematic(region('["minecraft:air","minecraft:ice"]', [1], (1, 1, 1))))
    assert load(path).setup.blocks.get(0, 0, 0).name == "ice"


def test_pasted_text_has_them():
    pasted = parse_paste('/summon minecraft:falling_block 0.50 64.00 0.50 {BlockState: "minecraft:anvil"}')
    assert paste_into(load({}), pasted).data["entities"][0]["block"] == "anvil"
