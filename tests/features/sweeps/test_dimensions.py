import json

import numpy as np
import pytest

import sandbox
from sandbox.cli import main
from tests.support.worlds import block, entity, fill

NETHER = {"dimension": "the_nether"}
# Only the pearl at x = 0.5 crosses. Both portals stand at the origin, so every landing has much the same numbers.
SCENE = {
    "ticks": 60,
    "blocks": [
        fill((-9, 63, -9), (9, 63, 400), "obsidian"),
        fill((-9, 63, -9), (9, 63, 400), "obsidian") | NETHER,
        block((0, 66, 0), "nether_portal"),
        block((0, 66, 0), "nether_portal") | NETHER,
    ],
    "entities": [entity("ender_pearl", (0.5, 66.5, 0.2), vel=[0, 0, 0.3])],
}
VARY = {"e.pos.x": [0.5, 3.5]}


@pytest.mark.parametrize("at", ["end", "any"])
@pytest.mark.parametrize(("named", "x", "best"), [({}, 0.5, 3.5), (NETHER, 3.5, 0.5)])
def test_a_landing_in_another_dimension_is_no_hit(at, named, x, best):
    result = sandbox.sweep(SCENE, VARY, target={"pos": [x, 64, 4], "at": at} | named, workers=1)
    assert [run.dimension for run in result] == ["the_nether", "overworld"]
    assert result.best.inputs == {"e.pos.x": best} and len(result.groups) == 2
    assert len(result.nearest) == (2 if at == "any" and not named else 1)
    assert np.isnan(result.path_in("overworld", 0)[-1]).all() and np.isnan(result.path_in("the_nether", 0)[0]).all()


def test_the_command_says_how_to_aim_into_the_nether(tmp_path, capsys):
    (path := tmp_path / "scene.json").write_text(json.dumps(SCENE))
    command = ["sweep", str(path), "-n", "1", "-j", "1", "--target", "0.5,64,4"]
    main(command)
    out, err = capsys.readouterr()
    assert "No run came near" in out and "--target-dimension the_nether" in err
    main([*command, "--target-dimension", "nether"])
    out, err = capsys.readouterr()
    assert "The nearest is" in out and not err


def test_counts_of_tnt_are_solved_for_in_the_nether():
    pearl = entity("ender_pearl", (0.5, 70, 10)) | NETHER
    blast = {"tick": 1, "do": "explode", "pos": [0.5, 70, 5], "copies": 1} | NETHER
    scene = SCENE | {"entities": [pearl], "actions": [blast]}
    wanted = sandbox.sweep(scene, {"actions.0.copies": [37]}, workers=1).run(0).pos
    result = sandbox.sweep(scene, {"actions.0.copies": "0:1000"}, target={"pos": list(wanted)} | NETHER, workers=1)
    assert result.plan.chosen and result.best.distance == 0 and list(result.best.inputs.values()) == [37]
