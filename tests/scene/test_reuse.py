"""What an edit keeps from the scene before it."""

from sandbox.scene import load
from sandbox.scene.edits.reuse import Reused


def test_only_new_objects_are_worked_on():
    asked = []
    reused = Reused(lambda row: asked.append(row) or row["n"])
    one, two, alike = {"n": 1}, {"n": 2}, {"n": 1.0}
    assert reused.of_each([one, two]) == reused.of_each([one, two]) == [1, 2]
    assert repr(reused.of_each([two, alike])) == "[2, 1.0]"
    assert reused.of_each([one]) == [1]
    assert list(map(id, asked)) == list(map(id, [one, two, alike, one]))


def test_a_dimension_is_noticed_in_an_added_row_and_in_a_changed_one():
    row = {"pos": [0, 64, 0], "state": "stone"}
    scene, elsewhere = load({"blocks": [row, row]}), row | {"dimension": "the_nether"}
    for blocks in ([row, row, elsewhere], [elsewhere, row]):
        edited = scene.with_data({"blocks": blocks})
        for each in (edited, edited.with_data({"blocks": [*blocks, row]})):
            assert [part.dimension for part in each.setup.dimensions] == ["overworld", "the_nether"]
