import pytest

import sandbox
from sandbox.analysis.steps import describe
from sandbox.formats.game_data.read_entities import entity_keys
from sandbox.formats.game_data.remarks import Remarks
from sandbox.formats.game_data.write_entities import entity_nbt
from sandbox.physics.state.entity_kinds import find_entity_kind
from tests.support.worlds import block, entity, fill

VERSIONS = ["1.14", "1.20.1", "1.21", "1.21.2", "26.3"]
CART = {"id": "cart", "type": "tnt_minecart", "pos": [9.5, 64.2, 0.5], "no_gravity": True}


def shot(version, on_the_way, blocks=(), others=(), kind="arrow"):
    """Returns the run, and the titles of its steps."""
    way = [block((2 + 3 * index, 64, 0), state) for index, state in enumerate(on_the_way)]
    missile = entity(kind, (0.5, 64.5, 0.5), vel=[1, 0, 0], no_gravity=True)
    run = sandbox.Simulation(
        sandbox.load({"version": version, "blocks": [*way, *blocks], "entities": [missile, *others]})
    )
    return run, [describe(node).title for _ in range(30) for node in run.step().walk()]


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize(
    ("on_the_way", "burns"), [([], False), (["lava"], True), (["fire"], True), (["lava", "water"], False)]
)
def test_only_a_burning_arrow_sets_off_tnt(version, on_the_way, burns):
    run, titles = shot(version, on_the_way, [block((9, 64, 0), "tnt")])
    assert any(each.kind.name == "tnt" for each in run.entities.values()) == burns
    assert (titles.count("Catches fire"), titles.count("Put out")) == (len(on_the_way[:1]), len(on_the_way[1:]))
    run, titles = shot(version, on_the_way, others=[CART])
    assert ("TNT cart explodes" in titles) == burns == ("cart" not in run.entities)


def test_an_arrow_burns_out():
    scene = {
        "blocks": [block((9, 64, 0), "tnt")],
        "entities": [entity("arrow", (0.5, 64.5, 0.5), vel=[1, 0, 0], no_gravity=True, fire=5)],
    }
    run = sandbox.Simulation(sandbox.load(scene))
    run.run(ticks=20)
    assert list(run.entities) == ["e"]


def test_a_fire_charge_primes_tnt_and_lights_a_portal():
    run, _ = shot("1.21", [], [block((9, 64, 0), "tnt")], kind="small_fireball")
    assert [each.kind.name for each in run.entities.values()] == ["tnt"]
    frame = [fill((-1, 63, 0), (2, 67, 0), "obsidian"), fill((0, 64, 0), (1, 66, 0), "air")]
    run, _ = shot("1.21", [], frame, kind="small_fireball")
    assert run.world.home.blocks.at((0, 66, 0)).name == "nether_portal"


def test_fire_goes_to_the_game_and_back():
    nbt = entity_nbt(find_entity_kind("arrow"), {"fire": 77}, "1.21", Remarks())
    assert entity_keys("arrow", nbt, None, Remarks()) == {"fire": 77}
