import numpy as np
import pytest

from sandbox.formats.game_data.sign_text import sign_sides
from sandbox.formats.nbt.snbt import parse_snbt
from sandbox.physics.core.geometry import Vec3
from sandbox.render.camera import Camera
from sandbox.render.options import DrawOptions
from tests.support.driver import Driver
from tests.support.views import world

SPELLINGS = {
    "1.8": """{Text1:'"Fire"',Text2:'{"extra":["§c发",{"text":"射"}],"text":""}',Text3:'null',Text4:'"12"'}""",
    "1.20": """{front_text:{messages:['{"text":"Fire"}','["发","射"]','""','"12"']}}""",
    "1.21.5": """{front_text:{messages:[{"":"Fire"},{text:"发",extra:["射"]},{"":""},{"":"12"}]}}""",
    "1.21.5, plain": """{front_text:{messages:["Fire","发射","","12"]}}""",
}


@pytest.mark.parametrize("version", SPELLINGS)
def test_a_sign_of_any_version_is_read(version):
    assert sign_sides(parse_snbt(SPELLINGS[version]))[0].lines == ("Fire", "发射", "", "12")


@pytest.mark.parametrize(
    "state", ["birch_sign[rotation=8]", "birch_wall_sign[facing=north]", "birch_hanging_sign[rotation=8]"]
)
def test_the_text_is_on_the_front_only_and_is_labelled_when_pointed_at(paint, state):
    view, signs = world({(0, 0, 0): state}), {(0, 0, 0): sign_sides(parse_snbt(SPELLINGS["1.20"]))}
    front, back = (Camera(Vec3(0.5, 0.6, 0.5), yaw=yaw, pitch=5, distance=2.5) for yaw in (0, 180))
    inked = [
        np.abs(paint(view, side, options=DrawOptions(signs=signs)) - paint(view, side, options=DrawOptions())).sum(
            axis=2
        )
        > 100
        for side in (front, back)
    ]
    assert inked[0].sum() > 100 and not inked[1].any()
    labels = paint.renderer.draw(view, front, (), DrawOptions(signs=signs, hovered_cell=(0, 0, 0))).labels
    assert [label.text for label in labels] == ["Fire\n发射\n12"]


def test_the_viewer_labels_the_sign_under_the_pointer(needs_gl):
    sign = {"pos": [0, 64, 0], "state": "birch_wall_sign[facing=north]", "nbt": SPELLINGS["1.20"]}
    with Driver({"blocks": [sign]}, gl=True) as ui:
        stage = ui.viewer.view_panel.stage
        assert not stage._picture.labels
        ui.move((0.5, 64.5, 0.92))
        assert [label.text for label in stage._picture.labels] == ["Fire\n发射\n12"]
