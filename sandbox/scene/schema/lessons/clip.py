"""The scene key `clip`: how the scene is recorded. The record dialog and `sandbox render` fill in the same table."""

from collections.abc import Mapping, Sequence
from typing import Any, Final, NamedTuple

from sandbox.files.limits import MAX_TICKS
from sandbox.scene.schema.camera_keys import CAMERA, CAMERA_KEYS
from sandbox.scene.schema.entity_keys import ID
from sandbox.scene.schema.lessons.annotations import COLOR
from sandbox.scene.schema.lessons.captions import READOUT, Reading
from sandbox.scene.schema.lessons.stops import OVERLAYS
from sandbox.scene.schema.names import VERSION
from sandbox.scene.schema.values import FLAG, TICK, Value, choice, list_of, mismatch, number, table, whole
from sandbox.scene.syntax.places import Place, Refusal
from sandbox.text import tr

SMALLEST_SIDE: Final = 16
LARGEST_SIDE: Final = 4096
PLAYBACKS: Final = ("auto", "lesson", "explain", "slow", "real-time")
EASINGS: Final = ("smooth", "linear", "cut")
CAPTION_PLACES: Final = ("below", "above", "over")


class Keyframe(NamedTuple):
    """Where the camera is at a tick, or so many seconds into the clip, and how it gets there."""

    camera: Mapping[str, Any]
    tick: float | None
    seconds: float | None
    easing: str


class CaptionStyle(NamedTuple):
    size: float = 1.0  # Times the usual.
    place: str = "below"
    color: str = "#e4e7ed"
    title_color: str = "#6aaeff"
    believed_color: str = "#ffcb66"
    background: str = "#14161b"


class ClipOptions(NamedTuple):
    # None leaves the first three to what suits the format.
    size: tuple[int, int] | None = None
    fps: float | None = None
    glide: float | None = None
    ticks: tuple[int, int] | None = None
    playback: str = "auto"
    speed: float = 1.0
    reading_speed: float = 18.0  # Letters a second.
    slide: float = 0.8
    hold: float = 1.2
    replay: float | None = None  # None adds one if too little of a lesson moves.
    camera: Mapping[str, Any] = {}
    keyframes: Sequence[Keyframe] = ()
    subject: str | None = None
    against: str | None = None
    captions: bool = True
    caption_style: CaptionStyle = CaptionStyle()
    readout: Sequence[Reading] = ()
    overlays: Mapping[str, Any] = {}
    panels: bool = False
    transparent: bool = False


def _pair(element: Value) -> Value:
    def check(values: list[int], place: Place) -> tuple[int, int]:
        if len(values) != 2:
            raise mismatch(place, tr("two numbers"), values)
        return values[0], values[1]

    return Value(list_of(element).then(check).read, list_of(element).schema | {"minItems": 2, "maxItems": 2})


def _check_order(ticks: tuple[int, int], place: Place) -> tuple[int, int]:
    if ticks[0] > ticks[1]:
        raise Refusal(place, tr("The range ends before it starts."), tr("Put the earlier tick first."))
    return ticks


def _make_keyframe(keys: dict[str, Any], place: Place) -> Keyframe:
    if ("tick" in keys) == ("seconds" in keys):
        raise Refusal(place, tr('A keyframe needs either "tick" or "seconds".'))
    camera = {key: keys[key] for key in CAMERA_KEYS if key in keys}
    return Keyframe(camera, keys.get("tick"), keys.get("seconds"), keys.get("easing", "smooth"))


_KEYFRAME: Final = table(
    {}, {"tick": number(0, MAX_TICKS), "seconds": number(0, 1e6), "easing": choice(EASINGS), **CAMERA_KEYS}
).then(_make_keyframe)
_CAPTION_STYLE: Final = table(
    {},
    {"size": number(0.4, 3), "place": choice(CAPTION_PLACES)}
    | dict.fromkeys(("color", "title_color", "believed_color", "background"), COLOR),
).then(lambda keys, _: CaptionStyle(**keys))
CLIP: Final = (
    table(
        {},
        {
            "size": _pair(whole(SMALLEST_SIDE, LARGEST_SIDE)),
            "fps": number(0.1, 1000),
            "glide": number(0, 60).described("Seconds that the camera takes from shot to shot. 0 cuts."),
            "ticks": _pair(TICK).then(_check_order),
            "playback": choice(PLAYBACKS),
            "speed": number(0.001, 1000),
            "reading_speed": number(1, 1000).described("Letters a second. A Chinese character counts as three."),
            "slide": number(0.05, 60).described("Seconds in which an explained step plays."),
            "hold": number(0, 60).described("Seconds of rest at the start and at the end. A stop rests twice that."),
            "replay": number(0, 600).described("Seconds in which a lesson ends by playing once more. 0 for never."),
            "camera": CAMERA,
            "keyframes": list_of(_KEYFRAME),
            "subject": ID.described("The entity whose steps are explained."),
            "against": VERSION.described("A second release, to show side by side."),
            "captions": FLAG,
            "caption_style": _CAPTION_STYLE,
            "readout": READOUT,
            "overlays": OVERLAYS,
            "panels": FLAG,
            "transparent": FLAG,
        },
    )
    .then(lambda keys, _: ClipOptions(**keys))
    .described("How the scene is recorded.")
)
