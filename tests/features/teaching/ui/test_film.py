from contextlib import closing

import numpy as np
import pytest
from imgui_bundle import imgui

from sandbox.features.teaching.lesson import Words
from sandbox.features.teaching.ui.clips.band import Band
from sandbox.features.teaching.ui.clips.painting import lay_out
from sandbox.features.teaching.ui.clips.recording import Film, Recording
from sandbox.render.clips import FORMATS
from sandbox.scene import load
from sandbox.scene.bundled import bundled_scenes
from sandbox.scene.schema.lessons.clip import ClipOptions
from sandbox.ui.viewport.canvas import Canvas
from sandbox.ui.widgets.wrapping import wrapped
from tests.support.lessons import STOPS, corner


def planned(source):
    screenplay = Recording(load(source), ClipOptions(), FORMATS[".mp4"]).screenplay
    list(screenplay.plan())
    return screenplay


@pytest.mark.parametrize("name", bundled_scenes())
def test_every_bundled_scene_renders(ctx, name):
    screenplay = planned(name)
    assert 3 <= screenplay.seconds <= 180
    with closing(Film(ctx, screenplay, (192, 108))) as film:
        rests = [screenplay.end_of(index) for index, shot in enumerate(screenplay.shots) if not shot.passing]
        frames = [np.asarray(film.frame(seconds)) for seconds in rests]
    assert all(frame[12:60, 20:170, :3].max() > 120 for frame in frames), "a picture shows only sky"
    assert len({frame.tobytes() for frame in frames}) >= max(len(screenplay.scene.stops), 2)


def test_a_frame_at_rest_is_not_drawn_again(ctx):
    screenplay = planned(corner(stops=STOPS))
    with closing(Film(ctx, screenplay, (192, 108))) as film:
        resting = film.frame(screenplay.end_of(1) - 0.5)
        assert film.frame(screenplay.end_of(1)) is resting
        assert film.frame(screenplay.seconds) is not resting


@pytest.fixture
def in_a_frame():
    canvas = Canvas(None)
    with canvas.frame((640, 360), 0.1, None):
        yield
    canvas.release()


@pytest.mark.parametrize("width", range(150, 330, 30))
def test_lines_keep_numbers_and_punctuation_whole(in_a_frame, width):
    text = "它从 (1.65, 65.52, −0.198) 出发，请求 0.482105，随后被箱子挡住。It is stopped at x = 0.284605, at once."
    lines = list(wrapped(text, width))
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert all(imgui.calc_text_size(line).x <= width and line[0] not in "，。" for line in lines)
    assert all(any(whole in line for line in lines) for whole in ("(1.65, 65.52, −0.198)", "0.482105", "x = 0.284605"))


def test_long_words_never_take_most_of_the_frame(in_a_frame):
    layout = lay_out((0, 0, 640, 360), [Words("Short"), Words("Long", "word " * 400)], [[(("a", "1"),) * 60]], Band())
    assert layout.pictures(1)[0][3] >= 360 * 0.4


@pytest.mark.parametrize("text", ["珍珠被箱子挡住，所以它停在了箱子的侧面。", "The stand must move, so the push is 1."])
def test_no_line_is_one_orphaned_character(in_a_frame, text):
    assert all(len(list(wrapped(text, width))[-1].rstrip(".。")) > 1 for width in range(90, 330, 3))


def test_emoji_have_pictures_of_their_own(in_a_frame):
    (line,) = wrapped("👍🏽 🎯 ❤️ ✅", 600)
    assert all(imgui.get_font().is_glyph_in_font(ord(character)) for character in line)
