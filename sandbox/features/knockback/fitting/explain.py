"""Which settings explain the hits: exactly, exactly but for a few, or with jitter."""

from bisect import bisect_left
from dataclasses import dataclass, field, replace
from typing import Final, NamedTuple

import numpy as np

from sandbox.features.knockback.fitting.convex_region import HORIZONTAL, VERTICAL, Array, Region, extent
from sandbox.features.knockback.fitting.evidence import HITS_PER_OUTLIER, LEVEL_RULES, XZ, Evidence, LevelRule
from sandbox.features.knockback.fitting.landings import (
    Reading,
    TooManyReadings,
    readings,
    with_flights,
    with_usual_flights,
)
from sandbox.features.knockback.fitting.noise import Regression
from sandbox.features.knockback.fitting.vertical import case_at, exact_regions, lifted, thresholds
from sandbox.physics.core.rules import Rules
from sandbox.text import phrase

_FEWEST_FOR_JITTER: Final = 8  # Degrees of freedom.
_READINGS_CHECKED: Final = 60
_CASES_TRIED: Final = 64
_AS_GOOD: Final = 25.0  # Sums of squares within this many variances of the least.


class Settings(NamedTuple):
    """Unions of regions."""

    horizontal: list[Region]
    vertical: list[Region]
    always_lifted: list[Region]  # Vertical settings too, for a server that adds the extra vertical to every hit.


@dataclass(frozen=True)
class Explanation:
    rule: LevelRule
    possible: Settings
    plainest: Settings  # The part to take the reported values from.
    evidence: Evidence  # With the landings of that part turned into velocities.
    outliers: list[int] = field(default_factory=list)  # Lines.
    scatter: dict[str, Regression] = field(default_factory=dict)  # By "horizontal", "sideways" and "vertical".
    flights_guessed: bool = False
    flights_ambiguous: bool = False


class Misfit(NamedTuple):
    cause: str  # A phrase: what the misses follow. Empty if nothing was found.
    too_few: bool = False
    flights_guessed: bool = False


def explain(evidence: Evidence, rules: Rules) -> Explanation | Misfit:
    try:
        for attempt in (_exactly, _but_for_outliers):
            for rule in LEVEL_RULES:
                if found := attempt(evidence, rule, rules):
                    return found
    except TooManyReadings:
        pass
    return _with_jitter(evidence, rules)


def _exactly(evidence: Evidence, rule: LevelRule, rules: Rules) -> Explanation | None:
    found = readings(evidence, rule, rules)
    seen = evidence.only(~np.isnan(evidence.low[:, 0]))
    if any(any(hit.position_errors) for hit in seen.hits):
        axis, low, high = seen.turned(along=True)
        design = np.einsum("hau,ha->hu", seen.horizontal_design(rule), axis)
        found = [each._replace(region=each.region.where(design, low, high)) for each in found]
        found = [each for each in found if each.region.exists]

    def has_vertical(reading: Reading) -> bool:
        return bool(exact_regions(with_flights(evidence, reading.flights, rules), rule))

    # Keeping readings unchecked can only widen the intervals.
    found = [*filter(has_vertical, found[:_READINGS_CHECKED]), *found[_READINGS_CHECKED:]]
    first = next(filter(has_vertical, found), None)
    if first is None:
        return None
    flights = {id(flight): flight for reading in found for flight in reading.flights}
    every, plainest = (with_flights(evidence, chosen, rules) for chosen in (list(flights.values()), first.flights))
    # Conditions that look rounded are often exact, and then they point to better values.
    sharp = horizontal_region(plainest.exact_conditions(), rule)
    return Explanation(
        rule,
        Settings([reading.region for reading in found], *_exact_vertical(every, rule)),
        Settings([sharp if sharp.exists else first.region], *_exact_vertical(plainest, rule)),
        plainest,
        flights_ambiguous=len(found) > 1,
    )


def horizontal_region(evidence: Evidence, rule: LevelRule) -> Region:
    low, high = (bound[:, XZ].ravel() for bound in evidence.bounds())
    return Region.everything(HORIZONTAL).where(evidence.horizontal_design(rule).reshape(-1, 3), low, high)


def _exact_vertical(evidence: Evidence, rule: LevelRule) -> tuple[list[Region], list[Region]]:
    usual = exact_regions(evidence, rule)
    return usual, exact_regions(evidence, rule, always=True) if _shows_no_extra_lift(evidence, rule, usual) else []


def _shows_no_extra_lift(evidence: Evidence, rule: LevelRule, regions: list[Region]) -> bool:
    """Whether hits with and without a level were seen, and may have been lifted alike."""
    lifts = lifted(evidence.with_vertical(), rule, always=False)
    if not regions or lifts.all() or not lifts.any():
        return False
    low, high = extent(regions, {"extra_vertical": 1.0})
    return low <= 0.0 <= high


def _but_for_outliers(evidence: Evidence, rule: LevelRule, rules: Rules) -> Explanation | None:
    suspects = _suspects(with_usual_flights(evidence, rule, rules), rule)

    def without(count: int) -> Explanation | None:
        return _exactly(evidence.only(np.setdiff1d(np.arange(len(evidence)), suspects[:count])), rule, rules)

    if not suspects or not without(len(suspects)):
        return None
    count = bisect_left(range(len(suspects)), True, lo=1, key=lambda count: without(count) is not None)
    found = without(count)
    return found and replace(found, outliers=sorted(hit.line for hit in evidence.hits[suspects[:count]]))


def _suspects(evidence: Evidence, rule: LevelRule) -> list[int]:
    """The rows that least squares misses most, each round without those found so far."""
    wanted, rows = len(evidence) // HITS_PER_OUTLIER, np.arange(len(evidence))
    suspects: list[int] = []
    while len(suspects) < wanted:
        rest = evidence.only(rows)
        misses = np.max([abs(each.residuals) - each.half_widths for each in _turned(rest, rule)], axis=0)
        known = rest.shows_lift
        if known.any():
            best = min(_vertical_fits(rest.only(known), rule, False, 16), key=lambda pair: pair[0].squares)[0]
            misses[known] = np.maximum(misses[known], abs(best.residuals) - best.half_widths)
        worst = np.argsort(-misses)[: min(len(suspects) // 2 + 1, wanted - len(suspects))]
        suspects += rows[worst].tolist()
        rows = np.delete(rows, worst)
    return suspects


def _turned(evidence: Evidence, rule: LevelRule) -> list[Regression]:
    """The horizontal velocity along the base push, and across it."""
    regressions = []
    for along in (True, False):
        axis, low, high = evidence.turned(along)
        design = np.einsum("hau,ha->hu", evidence.horizontal_design(rule), axis)
        regressions.append(Regression(np.where(abs(design) < 1e-12, 0.0, design), low, high))
    return regressions


def _vertical_fits(evidence: Evidence, rule: LevelRule, always: bool, most: int) -> list[tuple[Regression, Region]]:
    low, high = (bound[:, 1] for bound in evidence.bounds())
    every = thresholds(evidence)
    tried = every[np.unique(np.linspace(0, len(every) - 1, most).round().astype(int))]
    around = [-np.inf, *tried, np.inf]
    fits = []
    for index, threshold in enumerate(tried):
        margin = (around[index], around[index + 2]) if len(tried) < len(every) else None
        case = case_at(evidence, lifted(evidence, rule, always), threshold, margin)
        fits.append((Regression(case.design, low, high), case.region))
    return fits


def _scattered_vertical(evidence: Evidence, rule: LevelRule, always: bool) -> tuple[list[Region], Regression]:
    fits = _vertical_fits(evidence, rule, always, _CASES_TRIED)
    best = min((regression for regression, _ in fits), key=lambda regression: regression.squares)
    bar = best.squares + _AS_GOOD * best.deviation**2 + float(best.half_widths @ best.half_widths)
    regions = [regression.confine(region) for regression, region in fits if regression.squares <= bar]
    return [region for region in regions if region.exists], best


def _with_jitter(evidence: Evidence, rules: Rules) -> Explanation | Misfit:
    guessed = evidence.lacks_flight
    options = [(rule, with_usual_flights(evidence, rule, rules)) for rule in LEVEL_RULES]

    def badness(option: tuple[LevelRule, Evidence]) -> float:
        misses = sum(each.squares for each in _turned(option[1], option[0]))
        return (misses + 1e-9) * (1.0 if option[0] == LEVEL_RULES[0] else 1.0 + _AS_GOOD / len(evidence))

    rule, evidence = min(options, key=badness)
    evidence.low[guessed, 1] = np.nan
    scatter: dict[str, Regression] = {}
    horizontal = horizontal_region(evidence, rule)
    if not horizontal.exists:
        along, across = _turned(evidence, rule)
        scatter["horizontal"] = along
        low, high = across.observed - across.half_widths, across.observed + across.half_widths
        horizontal = Region.everything(HORIZONTAL).where(across.design, low, high)
        if not horizontal.exists:
            scatter["sideways"] = across
            horizontal = across.confine(Region.everything(HORIZONTAL))
        horizontal = along.confine(horizontal)
    known = evidence.with_vertical()
    vertical, always_lifted = _exact_vertical(known, rule)
    if not vertical:
        vertical, scatter["vertical"] = _scattered_vertical(known, rule, always=False)
        if _shows_no_extra_lift(known, rule, vertical):
            always_lifted = _scattered_vertical(known, rule, always=True)[0]

    if any(each.freedom < _FEWEST_FOR_JITTER for each in scatter.values()):
        return Misfit("", too_few=True)
    for name, regression in scatter.items():
        features = _features(known if name == "vertical" else evidence, rule)
        cause = regression.follows(features)
        if cause or regression.repeats_agree(np.column_stack(list(features.values()))):
            return Misfit(cause or "", flights_guessed=bool(guessed.any()))
    if not (horizontal.exists and vertical):
        return Misfit("", flights_guessed=bool(guessed.any()))
    plainest = Settings([horizontal], vertical, always_lifted)
    unknown = Settings([Region.everything(HORIZONTAL)], [Region.everything(VERTICAL)], [])
    possible = unknown if guessed.any() else plainest
    return Explanation(rule, possible, plainest, evidence, scatter=scatter, flights_guessed=bool(guessed.any()))


def _features(evidence: Evidence, rule: LevelRule) -> dict[str, Array]:
    levels, old = evidence.levels(rule), np.nan_to_num(evidence.server)
    return {
        phrase("the distance between the players"): evidence.distance,
        phrase("whether the attacker sprints"): evidence.sprint,
        phrase("whether the victim is on the ground"): 1.0 * evidence.on_ground,
        phrase("whether there is an extra push"): 1.0 * (levels > 0),
        phrase("the Knockback level"): levels**2,
        phrase("where the attacker aims"): (evidence.away * evidence.facing).sum(axis=1),
        phrase("the direction of the hit"): abs(evidence.away).sum(axis=1),
        phrase("the victim's vertical velocity"): old[:, 1],
        phrase("the victim's speed"): np.linalg.norm(old, axis=1),
    }
