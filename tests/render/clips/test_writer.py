import weakref

import numpy as np
import pytest
from PIL import Image, ImageDraw

from sandbox.render.clips import FORMATS, formats, write_clip
from sandbox.render.clips.stretch import bounds_of
from sandbox.scene import SceneError
from tests.support.clips import decoded

PLACES = [0, 10, 10, 10, 20, 30, 30, 40]
SKY, RED = (40, 60, 90, 255), (250, 30, 30, 255)


def square_at(x, size=(64, 48), background=SKY):
    image = Image.new("RGBA", size, background)
    ImageDraw.Draw(image).rectangle((x, 16, x + 15, 31), RED)
    return image


def write(path, size=(64, 48), background=SKY, fps=12):
    images = {x: square_at(x, size, background) for x in PLACES}
    list(write_clip(path, lambda index: images[PLACES[index]], len(PLACES), fps, transparent=not background[3]))
    return [np.asarray(images[x]) for x in PLACES]


@pytest.mark.parametrize("size", [(64, 48), (65, 47)])
@pytest.mark.parametrize("suffix", FORMATS)
def test_every_frame_comes_back(tmp_path, suffix, size):
    wanted = write(tmp_path / f"clip{suffix}", size)
    frames, seconds = decoded(tmp_path / f"clip{suffix}")
    assert seconds in (None, pytest.approx(len(PLACES) / 12, abs=0.011))
    for frame, original in zip(frames, wanted, strict=True):
        assert frame.shape[:2] == ((48, size[0] + size[0] % 2) if suffix == ".mp4" else size[::-1])
        assert bounds_of(frame[..., 0] > 150) == pytest.approx(bounds_of(original[..., 0] > 150), abs=1)
        assert np.abs(frame[2, 2].astype(int) - SKY).max() <= 5


@pytest.mark.parametrize("suffix", [suffix for suffix, kind in FORMATS.items() if kind.has_alpha])
def test_a_transparent_background_keeps_no_trail(tmp_path, suffix):
    wanted = write(tmp_path / f"clip{suffix}", background=(0, 0, 0, 0))
    for frame, original in zip(decoded(tmp_path / f"clip{suffix}")[0], wanted, strict=True):
        assert np.array_equal(frame[..., 3] > 127, original[..., 3] > 127)


@pytest.mark.parametrize("suffix", FORMATS)
def test_the_same_frames_give_the_same_bytes(tmp_path, suffix):
    def contents(folder):
        folder.mkdir()
        write(folder / f"clip{suffix}")
        return [file.read_bytes() for file in sorted(folder.iterdir())]

    assert contents(tmp_path / "first") == contents(tmp_path / "second")


@pytest.mark.parametrize("ending", ["cancel", "failure"])
@pytest.mark.parametrize("suffix", FORMATS)
def test_an_unfinished_clip_leaves_the_earlier_one_alone(tmp_path, suffix, ending):
    write(tmp_path / f"clip{suffix}")
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    steps = write_clip(tmp_path / f"clip{suffix}", square_at, 20, 10)
    while next(steps) < 5:
        pass
    if ending == "cancel":
        steps.close()
    else:
        with pytest.raises(KeyboardInterrupt):
            steps.throw(KeyboardInterrupt())
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


@pytest.mark.parametrize("suffix", FORMATS)
def test_frames_are_not_kept(tmp_path, suffix):
    drawn = []

    def draw(index):
        image = square_at(index)
        drawn.append(weakref.ref(image))
        return image

    for _ in write_clip(tmp_path / f"clip{suffix}", draw, 40, 10):
        assert sum(image() is not None for image in drawn) <= 3


@pytest.mark.parametrize("suffix", [".gif", ".webp"])
def test_a_rest_costs_a_few_bytes_a_frame(tmp_path, suffix):
    noise = Image.fromarray(np.random.default_rng(1).integers(0, 256, (48, 64, 3), np.uint8)).convert("RGBA")
    for frames in (2, 102):
        list(write_clip(tmp_path / f"{frames}{suffix}", lambda _: noise, frames, 20))
    assert (tmp_path / f"102{suffix}").stat().st_size - (tmp_path / f"2{suffix}").stat().st_size < 100 * 60


def test_frames_can_be_numbered_by_a_pattern_in_a_new_folder(tmp_path):
    write(tmp_path / "帧" / "%02d 100%.png")
    assert sorted(file.name for file in (tmp_path / "帧").iterdir())[-1] == "07 100%.png"


def test_refusals_say_what_to_do(tmp_path, monkeypatch):
    with pytest.raises(SceneError, match="Write a WebM"):
        write(tmp_path / "clip.mp4", background=(0, 0, 0, 0))
    with pytest.raises(SceneError, match=r"\.mp4 \.webm \.gif"):
        write(tmp_path / "clip.avi")
    with pytest.raises(SceneError, match="folder that exists"):
        write(tmp_path / "absent" / "clip.gif")
    monkeypatch.setattr(formats, "find_spec", lambda _: None)
    with pytest.raises(SceneError, match="pip install av"):
        write(tmp_path / "clip.webm")
    assert not list(tmp_path.iterdir())
