"""Fits that the six settings do not settle: those with further settings, rough ones, and projectiles."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Final

import numpy as np

from sandbox.features.knockback.files.hit_record import Hit
from sandbox.features.knockback.files.profiles import profile_table
from sandbox.features.knockback.files.servers import SIX_SETTINGS
from sandbox.features.knockback.fitting import findings
from sandbox.features.knockback.fitting.evidence import LEVEL_RULES, Evidence, gather
from sandbox.features.knockback.fitting.explain import Explanation, Misfit
from sandbox.features.knockback.fitting.fit_result import Estimate, Fit
from sandbox.features.knockback.fitting.formula import Formula
from sandbox.features.knockback.fitting.landings import with_usual_flights
from sandbox.features.knockback.fitting.least_squares import EXACT, descend, intervals, plainest
from sandbox.features.knockback.fitting.variants import HALVES, best_profile
from sandbox.physics.core.rules import Rules
from sandbox.physics.state.knockback_profile import KnockbackProfile
from sandbox.text import number, tr

_ROUGH: Final = 0.05  # Blocks a tick, or a quarter of a block of flight. A profile that misses by more is not usable.


def variant_fit(
    evidence: Evidence, found: Explanation | Misfit, rules: Rules, known: Mapping[str, float], hint: KnockbackProfile,
    search: bool,
) -> Fit:  # fmt: skip
    guessed = evidence.lacks_flight
    evidence = with_usual_flights(evidence, LEVEL_RULES[0], rules)
    evidence.low[guessed, 1] = np.nan
    start = {name: round(getattr(hint, name), 6) for name in SIX_SETTINGS}
    best = best_profile(evidence, start, known, search and not guessed.any())
    settings: dict[str, Any] = best.values | best.rule._asdict()
    profile = KnockbackProfile(**settings)
    order = [*SIX_SETTINGS, *best.further]
    further = ", ".join(best.further)
    remarks = [tr("The hits need more than the six settings: {keys}.", keys=further)] if further else []
    if best.is_exact and best.further:
        summary = findings.exact_summary(len(evidence) - len(best.outliers), best.outliers)
        estimates = {name: best.estimates[name] for name in order}
        return Fit("exact", summary, profile, estimates, {}, {}, [], best.outliers, remarks, [], best.error)
    # The formula is not the server's, so no interval can be said to hold the server's value.
    estimates = {name: Estimate(best.values[name]) for name in order}
    cause = found if isinstance(found, Misfit) and not best.further else None
    summary = findings.misfit_summary(cause, best.error, best.error <= _ROUGH)
    verdict: Any = "rough" if best.error <= _ROUGH else "none"
    return Fit(verdict, summary, profile, estimates, {}, {}, [], [], remarks, [], best.error)


def is_better(fit: Fit, found: Explanation) -> bool:
    """Whether further settings explain what six had to put down to slips or to jitter."""
    if found.scatter:
        jitter = math.hypot(*(each.deviation for each in found.scatter.values()))
        return len(fit.estimates) > len(SIX_SETTINGS) and (fit.verdict == "exact" or fit.error < 0.7 * jitter)
    return fit.verdict == "exact" and len(fit.outliers) < len(found.outliers)


def with_projectiles(fit: Fit, hits: Sequence[Hit], rules: Rules) -> Fit:
    """Each projectile's own base push, given the settings that the melee hits have shown."""
    if fit.profile is None:
        return fit
    profile, estimates, remarks = fit.profile, dict(fit.estimates), list(fit.remarks)
    for weapon in dict.fromkeys(hit.weapon for hit in hits):
        evidence = gather([hit for hit in hits if hit.weapon == weapon], rules)
        evidence = with_usual_flights(evidence, LEVEL_RULES[0], rules)
        for half in HALVES:
            name, formula = f"{weapon}_{half}", Formula(evidence, LEVEL_RULES[0], half, weapon)
            values = {key: value for key, value in profile_table(profile).items() if isinstance(value, float)}
            values["friction"] = profile.vertical_friction() if half == "vertical" else profile.friction
            values = plainest(formula, descend(formula, values | {name: 0.2}, [name]), [name])
            each = intervals(formula, values, [name])[name]
            if formula.excess(values).max(initial=0.0) > EXACT and not fit.jitter:
                miss = number(float(abs(formula.misses(values)).max()), 4)
                remarks.append(
                    tr("{name} fits only roughly: it misses by up to {miss} blocks a tick.", name=name, miss=miss)
                )
                each = Estimate(each.value)
            elif not all(fit.estimates[key].identified for key in HALVES[half][: 2 * (half == "vertical")]):
                each = Estimate(each.value)
            if len(formula.observed):
                changes: dict[str, Any] = {name: each.value}
                profile, estimates[name] = replace(profile, **changes), each
    return fit._replace(profile=profile, estimates=estimates, remarks=remarks)
