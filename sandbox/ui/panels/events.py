"""How each kind of event is named and drawn."""

from typing import NamedTuple

from sandbox.physics.state.trace import Subject
from sandbox.text import phrase, point, tr
from sandbox.ui.widgets import theme
from sandbox.ui.widgets.lane import Shape
from sandbox.ui.widgets.theme import Color


class Look(NamedTuple):
    name: str
    color: Color
    shape: Shape


# Where marks crowd, the earlier kind is the one shown.
LOOKS = {
    "hit": Look(phrase("hit"), theme.ERROR, "diamond"),
    "collision": Look(phrase("collision"), theme.WARNING, "diamond"),
    "clamp": Look(phrase("0.51 limit"), theme.PINK, "square"),
    "launch": Look(phrase("slime launch"), theme.GOOD, "triangle"),
    "explosion": Look(phrase("explosion"), theme.ERROR, "triangle"),
    "blast": Look(phrase("blast"), theme.ERROR, "triangle"),
    "knockback": Look(phrase("knockback"), theme.ERROR, "triangle"),
    "teleport": Look(phrase("teleport"), theme.VIOLET, "diamond"),
    "portal": Look(phrase("goes through a portal"), theme.VIOLET, "diamond"),
    "freeze": Look(phrase("freezes"), theme.TEAL, "square"),
    "thaw": Look(phrase("thaws"), theme.TEAL, "triangle"),
    "push": Look(phrase("piston push"), theme.ACCENT, "square"),
    "lid_push": Look(phrase("lid push"), theme.VIOLET, "square"),
    "blocked": Look(phrase("is blocked"), theme.ERROR, "square"),
    "extend": Look(phrase("extends"), theme.ACCENT, "triangle"),
    "retract": Look(phrase("retracts"), theme.VIOLET, "square"),
    "spawn": Look(phrase("appears"), theme.TEXT, "dot"),
    "remove": Look(phrase("is removed"), theme.MUTED, "dot"),
    "support": Look(phrase("new supporting block"), theme.TEAL, "dot"),
}
_RANKS = {kind: rank for rank, kind in enumerate(LOOKS)}


def look_of(kind: str) -> Look:
    return LOOKS.get(kind) or Look(kind, theme.MUTED, "dot")


def event_name(kind: str) -> str:
    return tr(look_of(kind).name)


def rank_of(kind: str) -> int:
    return _RANKS.get(kind, len(_RANKS))


def subject_name(subject: Subject) -> str:
    return point(subject) if isinstance(subject, tuple) else subject or ""
