"""A fit in plain words."""

from collections.abc import Iterator, Mapping
from typing import Final

import numpy as np

from sandbox.features.knockback.files.hit_record import spell_lines
from sandbox.features.knockback.files.servers import KNOWN_NAMES
from sandbox.features.knockback.fitting.evidence import LEVEL_RULES
from sandbox.features.knockback.fitting.explain import Explanation, Misfit, horizontal_region
from sandbox.features.knockback.fitting.fit_result import Estimate
from sandbox.features.knockback.fitting.landings import LONGEST_TRIED
from sandbox.features.knockback.fitting.noise import Jitter
from sandbox.text import closed_up, number, phrase, tr

SHAPE_NAMES: Final = {"uniform": phrase("uniform"), "triangular": phrase("triangular"), "gaussian": phrase("Gaussian")}
_ENOUGH_TO_SEE_JITTER: Final = 8
_SCATTER: Final = {
    "horizontal": phrase("Along the base push the standard deviation is {deviation}."),
    "sideways": phrase(
        "Sideways it is {deviation}, which a profile cannot hold: jitter on each axis, or yaw and positions that were "
        "recorded late."
    ),
    "vertical": phrase("Upwards the standard deviation is {deviation}."),
}
_FALLING: Final = phrase(
    "record hits on a standing victim and on one late in a jump (air_ticks 8 to 11), which stay below the limit."
)
_FURTHER_HIT: Final = {
    "friction": _FALLING,
    "vertical": _FALLING,
    "horizontal": phrase("record a plain hit on a standing victim."),
    "vertical_limit": phrase(
        "record hits just after a jump (air_ticks 1 and 2), and one late in it. If they never level off, "
        "the limit is out of reach."
    ),
    "extra_horizontal": phrase("record a sprint hit, aimed about 30° past the victim."),
    "extra_vertical": phrase("record a plain hit and a sprint hit on a standing victim."),
}


def misfit_summary(misfit: Misfit | None, error: float, is_usable: bool) -> str:
    sentence = tr(
        "This profile explains the hits only roughly: it misses by {error} blocks a tick on average."
        if is_usable
        else "No vanilla-style profile fits: the best misses by {error} blocks a tick on average.",
        error=number(error, 4),
    )
    if misfit is None:
        return sentence
    if misfit.too_few:
        reason = tr("There are too few hits to tell jitter from a slip or another formula: repeat one hit 20 times.")
    elif misfit.flights_guessed:
        reason = tr("That may be jitter, which landing points show reliably only with the column flight_ticks.")
    elif misfit.cause:
        reason = tr("The misses are not chance: they follow {cause}.", cause=tr(misfit.cause))
    else:
        reason = tr("The misses are not chance, so the server has a formula of its own or a column is wrong.")
    return f"{sentence} {reason}"


def exact_summary(count: int, outliers: list[int]) -> str:
    if outliers:
        return tr(
            "One profile explains {count} hits to within their rounding, but must leave out the lines numbered "
            "{lines}.", count=count, lines=spell_lines(outliers),
        )  # fmt: skip
    return tr("One profile explains every hit to within its rounding ({count} in all).", count=count)


def summary(found: Explanation, jitter: Mapping[str, Jitter]) -> str:
    count = len(found.evidence)
    if not jitter:
        return exact_summary(count, found.outliers)
    parts = [tr("The {count} hits scatter at random round one profile.", count=count)]
    parts += [tr(_SCATTER[name], deviation=number(each.deviation, 4)) for name, each in jitter.items()]
    best, *others = (tr(SHAPE_NAMES[shape]) for shape in next(iter(jitter.values())).shapes)
    if found.flights_guessed:
        parts.append(tr("The values assume vanilla's flight lengths, and the shape cannot be told."))
    elif others:
        parts.append(
            tr("The likeliest shape is {shape}, but more hits are needed to rule out {others}.",
               shape=best, others=", ".join(others))
        )  # fmt: skip
    else:
        parts.append(tr("The shape is {shape}.", shape=best))
    return closed_up(" ".join(parts))


def remarks(found: Explanation, estimates: Mapping[str, Estimate], matches: list[str]) -> Iterator[str]:
    evidence, rule = found.evidence, found.rule
    if matches:
        yield tr("These presets give the same hits: {names}.", names=", ".join(matches))
    if not found.scatter and len(evidence) < _ENOUGH_TO_SEE_JITTER and not matches:
        yield tr(
            "So few hits cannot rule out jitter, and the intervals assume that there is none. To check, repeat one hit."
        )
    if rule.base_level:
        yield tr("Every hit has an extra push, so the base level is 1.")
    elif not found.scatter and any(horizontal_region(evidence, other).exists for other in LEVEL_RULES[1:3]):
        yield tr("A base level of 0 is assumed. To rule out 1, record a plain hit aimed about 30° past the victim.")
    if not rule.sprint_adds_level and evidence.sprint.any():
        yield tr("Sprinting does not raise the level.")
    if "friction_vertical" in estimates:
        yield tr("The vertical friction differs from the horizontal one.")
    if untimed := [hit.line for hit in evidence.hits[np.isnan(evidence.server[:, 1])]]:
        yield tr(
            "These lines are in the air with no air_ticks, so they say nothing of the vertical settings: {lines}.",
            lines=spell_lines(untimed),
        )
    if found.flights_ambiguous and evidence.lacks_flight.any():
        yield tr(
            "Landings assume ordinary flat ground, no keys held, and a flight of 2 to {ticks} ticks. "
            "If the victim only slid, set flight_ticks to 1.",
            ticks=LONGEST_TRIED,
        )


def advice(found: Explanation, estimates: Mapping[str, Estimate]) -> Iterator[str]:
    missing = [key for key in KNOWN_NAMES if not estimates[key].identified]
    reasons: dict[str, list[str]] = {}
    for key in missing:
        reasons.setdefault(_reason(found, key, estimates), []).append(KNOWN_NAMES[key])
    for reason, names in reasons.items():
        yield tr("{names}: {advice}", names=", ".join(names), advice=tr(reason))


def _reason(found: Explanation, key: str, estimates: Mapping[str, Estimate]) -> str:
    is_horizontal = key.endswith("horizontal")
    if found.flights_guessed or (found.flights_ambiguous and is_horizontal):
        return phrase(
            "a weak push with a long flight lands where a strong one with a short flight does. "
            "Add the column flight_ticks, or record velocities."
        )
    if not is_horizontal and all(hit.velocity is None for hit in found.evidence.hits):
        return phrase("a landing point shows only the whole number of ticks in the air. Record velocities.")
    if (found.possible.always_lifted or found.rule.base_level) and (
        key == "extra_vertical" or (key.startswith("vertical") and estimates["friction"].identified)
    ):
        return phrase(
            "plain hits and sprint hits lift alike, so the extra vertical is 0 or is added to every hit. "
            "No hit can tell which, and it makes no difference in play."
        )
    if found.scatter and np.isfinite(estimates[key].high - estimates[key].low):
        return phrase("the jitter blurs it. Four times as many hits halve the interval.")
    return _FURTHER_HIT[key]
