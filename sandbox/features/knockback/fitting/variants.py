"""The best profile when six settings explain no longer: each further setting is kept only if the hits demand it."""

import math
from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

import numpy as np

from sandbox.features.knockback.files.servers import SIX_SETTINGS
from sandbox.features.knockback.fitting.evidence import HITS_PER_OUTLIER, LEVEL_RULES, Evidence, LevelRule
from sandbox.features.knockback.fitting.fit_result import Estimate
from sandbox.features.knockback.fitting.formula import Formula, Values
from sandbox.features.knockback.fitting.least_squares import EXACT, descend, intervals, plainest, squares
from sandbox.physics.state.knockback_profile import VANILLA

HALVES: Final = {
    "horizontal": ("friction", "horizontal", "extra_horizontal"),
    "vertical": ("friction", "vertical_limit", "vertical", "extra_vertical"),
}
VANILLA_SIX: Final = {name: round(getattr(VANILLA, name), 6) for name in SIX_SETTINGS}
_PRICE: Final = 25.0  # Of a further setting, in twice the log-likelihood: five standard errors.
_FEWEST_WITNESSES: Final = 3  # Hits that a further setting must change, lest it only excuse a slip.
_FEWEST_HITS: Final = 12
_MOST_HITS: Final = 600  # For choosing the settings. Their values come from all.


class Best(NamedTuple):
    rule: LevelRule
    values: dict[str, float]
    estimates: dict[str, Estimate]
    further: list[str]  # The settings beyond the six.
    outliers: list[int]  # Lines.
    is_exact: bool
    error: float  # Root mean square, in blocks a tick.


def best_profile(evidence: Evidence, start: Values, known: Values, search: bool) -> Best:
    """`start` has the six settings. Without `search`, no others are tried."""
    start = {**start, **known}
    sample = evidence.only(np.arange(0, len(evidence), len(evidence) // _MOST_HITS + 1))
    rule = min(LEVEL_RULES, key=lambda rule: _rule_cost(sample, rule, start, known))
    halves, count = _fitted(evidence, rule, start, known, search), len(evidence)
    # Wrong hits pull least squares away from the rest, so those that stand out are dropped, round by round.
    for _ in range(3):
        excess = _excess(evidence, rule, halves)
        bar = max(
            EXACT,
            5.0 * float(np.quantile(excess, 0.75)),
            *np.sort(excess)[::-1][len(excess) // HITS_PER_OUTLIER :][:1],
        )
        kept = excess <= bar
        if kept.all() or count == kept.sum():
            break
        halves, count = _fitted(evidence.only(kept), rule, start, known, search), kept.sum()
    excess = _excess(evidence, rule, halves)
    kept = excess <= EXACT
    is_exact = (~kept).sum() <= len(evidence) // HITS_PER_OUTLIER
    used = evidence.only(kept) if is_exact else evidence
    values, estimates, error = dict[str, float](), dict[str, Estimate](), 0.0
    for half, chosen in halves.items():
        formula, free = Formula(used, rule, half), [name for name in chosen if name not in known]
        chosen = plainest(formula, chosen, free) if is_exact else {key: round(each, 4) for key, each in chosen.items()}
        found_here = intervals(formula, chosen, free) | {
            key: Estimate(known[key], known[key], known[key], True) for key in chosen.keys() & known
        }
        if half == "vertical":
            chosen, found_here = _with_one_friction(estimates["friction"], chosen, found_here)
        values, estimates = values | chosen, estimates | found_here
        error += float((formula.misses(halves[half]) ** 2).sum()) / max(len(formula.observed), 1)
    further = [name for name in values if not any(name in names for names in HALVES.values())]
    outliers = sorted(hit.line for hit in evidence.hits[~kept]) if is_exact else []
    return Best(rule, values, estimates, further, outliers, bool(is_exact), math.sqrt(error))


def _with_one_friction(
    across: Estimate, values: dict[str, float], estimates: dict[str, Estimate]
) -> tuple[dict[str, float], dict[str, Estimate]]:
    """The vertical half's friction serves both, unless the horizontal half has shown another."""
    up = estimates["friction"]
    if not across.identified or across.low <= up.value <= across.high:
        return values, estimates | (
            {} if up.identified or not across.identified else {"friction": across._replace(value=up.value)}
        )
    return (
        values | {"friction": across.value, "friction_vertical": up.value},
        estimates | {"friction": across, "friction_vertical": up},
    )


def _excess(evidence: Evidence, rule: LevelRule, halves: dict[str, dict[str, float]]) -> np.ndarray:
    excess = Formula(evidence, rule, "horizontal").excess(halves["horizontal"])
    timed = evidence.shows_lift
    excess[timed] = np.maximum(excess[timed], Formula(evidence, rule, "vertical").excess(halves["vertical"]))
    return excess


def _rule_cost(evidence: Evidence, rule: LevelRule, start: Values, known: Values) -> float:
    formula = Formula(evidence, rule, "horizontal")
    values = {name: start[name] for name in HALVES["horizontal"]}
    # Other settings can mimic a part of another rule, so it has to be far better.
    return squares(formula, descend(formula, values, _free(values, known))) * (1.0 if rule == LEVEL_RULES[0] else 4.0)


def _fitted(
    evidence: Evidence, rule: LevelRule, start: Values, known: Values, search: bool
) -> dict[str, dict[str, float]]:
    """The settings of each half."""
    sample = evidence.only(np.arange(0, len(evidence), len(evidence) // _MOST_HITS + 1))
    halves = {}
    for half, names in HALVES.items():
        formula = Formula(sample, rule, half)
        values = _settled(formula, {name: start[name] for name in names}, known)
        if search and len(formula.observed) >= _FEWEST_HITS:
            values = _extended(formula, values, known)
        halves[half] = descend(Formula(evidence, rule, half), values, _free(values, known))
    return halves


def _free(values: Values, known: Values) -> list[str]:
    return [name for name in values if name not in known]


def _settled(formula: Formula, values: Values, known: Values) -> dict[str, float]:
    """A limit that cuts no hit, or every hit, has no slope to follow. So each kink is tried in several places."""
    starts = [dict(values)]
    if "vertical_limit" in _free(values, known) and len(formula.observed):
        lifts = formula.observed[:, 0] - values["extra_vertical"] * (formula.levels > 0)
        limits = np.quantile(lifts, [0.5, 0.9, 1.0]).tolist()
        starts += [
            {**values, "vertical_limit": limit, "vertical": known.get("vertical", limit - 0.03)} for limit in limits
        ]
    if "range_start" in values:
        starts += [
            {**values, "range_start": start} for start in np.quantile(formula.evidence.distance, [0.2, 0.5]).tolist()
        ]
    tried = [descend(formula, start, _free(start, known)) for start in starts]
    least = min(squares(formula, each) for each in tried)
    return next(each for each in tried if squares(formula, each) <= least * 1.001 + 1e-3)


def _cost(formula: Formula, values: Values) -> float:
    count = formula.observed.size
    return count * math.log(max(squares(formula, values) / count, 0.5)) + _PRICE * len(values)


def _extended(formula: Formula, values: dict[str, float], known: Values) -> dict[str, float]:
    """Add or drop one setting at a time, for as long as that lowers the cost."""
    while formula.excess(values).max() > 1.0 or len(values) > len(HALVES[formula.half]):
        larger = [_settled(formula, values | more, known) for more in _further(formula, values)]
        larger = [each for each in larger if _has_witnesses(formula, each, list(each)[len(values) :])]
        smaller = [
            _settled(formula, _without(values, name), known) for name in list(values)[len(HALVES[formula.half]) :]
        ]
        best = min(smaller + larger, key=lambda each: round(_cost(formula, each), 3), default=values)
        if _cost(formula, best) >= _cost(formula, values) - 1e-3:
            break
        values = best
    return values


def _without(values: Values, name: str) -> dict[str, float]:
    gone = ("range_factor", "range_start", "range_max") if name in ("range_factor", "range_start") else (name,)
    return {key: value for key, value in values.items() if key not in gone}


def _has_witnesses(formula: Formula, values: Values, names: Sequence[str]) -> bool:
    change = abs(formula.predict(values) - formula.predict(_without(values, names[0])))
    return int((change > formula.half_widths).any(axis=1).sum()) >= _FEWEST_WITNESSES


def _further(formula: Formula, values: Values) -> Iterator[dict[str, float]]:
    """Each setting that is not in use yet, with values to start from. Of two that fit alike, the earlier is kept."""
    half = formula.half
    speeds = formula.observed[:, 0] if half == "vertical" else np.hypot(*formula.observed.T)
    options: list[dict[str, float]] = [
        {f"air_{half}": values[half]}, {f"wtap_extra_{half}": values[f"extra_{half}"]},
        {f"air_{half}_multiplier": 1.0}, {f"sprint_{half}_multiplier": 1.0},
    ]  # fmt: skip
    if half == "vertical":
        options.append({"vertical_floor": float(speeds.min()) + 0.01})
    else:
        distances = np.quantile(formula.evidence.distance, [0.0, 0.4, 0.8]).tolist()
        options += [{"range_factor": 0.01, "range_start": start - 0.01} for start in distances]
        options += [
            {"range_factor": 0.05, "range_start": start - 0.01, "range_max": 0.05 * (distances[2] - start)}
            for start in distances[:2]
        ]
        options.append({"add_horizontal": 0.001})
        if "range_factor" in values:
            options.append({"range_max": values["range_factor"] * max(distances[2] - values["range_start"], 0.0)})
    options += [{f"{half}_min": float(speeds.min())}, {f"{half}_max": float(speeds.max())}]
    return (option for option in options if not option.keys() & values.keys())
