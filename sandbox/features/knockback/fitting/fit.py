"""A fit from start to end."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Final

from sandbox.features.knockback.arena import DEFAULT_VERSION
from sandbox.features.knockback.files.hit_record import LONGEST_FLIGHT, Hit, spell_lines
from sandbox.features.knockback.fitting import findings
from sandbox.features.knockback.fitting.beyond_six import is_better, variant_fit, with_projectiles
from sandbox.features.knockback.fitting.estimates import estimate
from sandbox.features.knockback.fitting.evidence import Evidence, gather
from sandbox.features.knockback.fitting.explain import Explanation, Misfit, explain
from sandbox.features.knockback.fitting.fit_result import Estimate, Fit
from sandbox.features.knockback.fitting.late_readings import Delay, find_delay, rewound
from sandbox.features.knockback.fitting.noise import Jitter, jitters_of
from sandbox.features.knockback.replay import observe
from sandbox.files.errors import SceneError
from sandbox.physics.core.rules import Rules, rules_for
from sandbox.physics.gameplay.creatures.packet import FASTEST, UNITS_PER_BLOCK
from sandbox.physics.state.knockback_profile import PRESETS, VANILLA, KnockbackProfile
from sandbox.text import closed_up, phrase, tr

MODERN_VANILLA: Final = "vanilla 1.9+"
_LONGEST_CARRY: Final = 11.2  # Blocks per unit of speed.
_UNSEEN: Final = ("stop_sprint", "attacker_slowdown", "immunity_ticks", "resistance_rule")  # No velocity shows them.


def fit_hits(
    hits: Sequence[Hit], version: str = DEFAULT_VERSION, known: Mapping[str, float] | None = None,
    current: KnockbackProfile | None = None, delay: int | None = None,
) -> Fit:  # fmt: skip
    """`version` is the victim's client's. `known` holds any of the six settings that are certain.

    Where the hits leave a choice and match no preset, a setting keeps its value in `current`. `delay` is the ticks
    from each hit to the reading of its velocity, and is found if it is None.
    """
    rules = rules_for(version)
    usable, remarks = _usable(hits, rules)
    if not any(hit.weapon == "melee" for hit in usable):
        lacking = tr("Record some melee hits too: they show the friction and the limit.") * bool(usable)
        raise SceneError(closed_up(" ".join([lacking or tr("No hit can be used."), *remarks])))
    late = find_delay(usable, rules) if delay is None else Delay(delay)
    usable = rewound(usable, late.ticks)
    fit = _melee_fit([hit for hit in usable if hit.weapon == "melee"], rules, known or {}, current)
    fit = with_projectiles(fit, [hit for hit in usable if hit.weapon != "melee"], rules)
    if fit.profile and current:
        fit = fit._replace(profile=replace(fit.profile, **{name: getattr(current, name) for name in _UNSEEN}))
    return _with_delay(fit._replace(remarks=fit.remarks + remarks), late)


def _melee_fit(hits: Sequence[Hit], rules: Rules, known: Mapping[str, float], current: KnockbackProfile | None) -> Fit:
    evidence = gather(hits, rules)
    found = explain(evidence, rules)
    matches = _matching_presets(evidence if isinstance(found, Misfit) else found.evidence, rules)
    if isinstance(found, Misfit) and MODERN_VANILLA in matches:
        summary = tr("These hits follow the vanilla rule of 1.9 and later, which the six settings cannot express.")
        return Fit("none", summary, None, {}, {}, {}, matches, [], [], [])
    remarks = []
    if isinstance(found, Misfit) or found.outliers or found.scatter:
        if isinstance(found, Misfit) or found.outliers:
            remarks = list(_miscounts(hits, rules))
        # A miscount is a likelier cause than settings that mimic one.
        other = variant_fit(evidence, found, rules, known, current or VANILLA, search=not remarks)
        if isinstance(found, Misfit) or is_better(other, found):
            return other._replace(remarks=remarks + other.remarks)

    hint = next((PRESETS[name] or VANILLA for name in matches if name in PRESETS), current or VANILLA)
    profile, estimates, combinations = estimate(found, hint, known)
    jitter = jitters_of(found.scatter, trust_shape=not found.flights_guessed)
    return Fit(
        "jitter" if jitter else "exact", findings.summary(found, jitter), _with_jitter(profile, jitter), estimates,
        combinations, jitter, matches, found.outliers, [*remarks, *findings.remarks(found, estimates, matches)],
        list(findings.advice(found, estimates)), math.hypot(*(each.deviation for each in jitter.values())),
    )  # fmt: skip


def _with_delay(fit: Fit, delay: Delay) -> Fit:
    if not delay.is_sure:
        remark = tr(
            "These velocities may be the packet's, or read off a screen a tick later, and the hits cannot tell. "
            "The values assume --delay {ticks}. Say which with --delay 0 or --delay 1, or add hits in the air.",
            ticks=delay.ticks,
        )
        unsure = {name: Estimate(each.value) for name, each in fit.estimates.items()}
        return fit._replace(estimates=unsure, combinations={}, remarks=[remark], advice=[], delay=delay.ticks)
    if not delay.ticks:
        return fit
    remark = tr(
        "The velocities were read {ticks} tick(s) after the hit, as on a HUD, so drag and gravity were undone. "
        "If that is wrong, add --delay 0.",
        ticks=delay.ticks,
    )
    return fit._replace(remarks=[remark, *fit.remarks], delay=delay.ticks)


def _miscounts(hits: Sequence[Hit], rules: Rules) -> Iterator[str]:
    """The commonest slip in a record is to start counting ticks in the air one early or late."""
    for shift in (1, -1):
        moved = [
            replace(hit, air_ticks=hit.air_ticks + shift) if hit.air_ticks else hit
            for hit in hits
            if not hit.air_ticks or 1 <= hit.air_ticks + shift <= LONGEST_FLIGHT
        ]
        if not any(hit.air_ticks for hit in moved):
            continue
        found = explain(gather(moved, rules), rules)
        if isinstance(found, Explanation) and not (found.scatter or found.outliers):
            yield tr(
                "The hits do fit if each air_ticks is changed by {shift}. It is 1 when the victim has risen 0.42.",
                shift=f"{shift:+}",
            )
            return


def _usable(hits: Sequence[Hit], rules: Rules) -> tuple[list[Hit], list[str]]:
    def obstacle(hit: Hit) -> str:
        if math.dist(hit.attacker, hit.victim) < 0.011:
            return phrase("These lines are left out, because at no distance the direction is random: {lines}.")
        if hit.velocity and max(map(abs, hit.velocity)) >= FASTEST - 1e-4 and not rules.scaled_velocity_packet:
            return phrase("These lines are left out, because the packet cuts speeds off at 3.9: {lines}.")
        if hit.velocity is None and not hit.on_ground and hit.height is None:
            return phrase("These lines are left out, because a landing from the air needs its height: {lines}.")
        if hit.velocity is None and hit.end and math.dist(hit.end, hit.victim) > FASTEST * _LONGEST_CARRY * 1.5:
            return phrase("These lines are left out, because no hit carries so far: {lines}.")
        return ""

    lines: dict[str, list[int]] = {}
    for hit in hits:
        lines.setdefault(obstacle(hit), []).append(hit.line)
    remarks = [tr(text, lines=spell_lines(numbers)) for text, numbers in lines.items() if text]
    return [hit for hit in hits if not obstacle(hit)], remarks


def _matching_presets(evidence: Evidence, rules: Rules) -> list[str]:
    """By the real simulation, to within the rounding and one unit of the packet."""
    candidates = {name: (profile or VANILLA, rules.version) for name, profile in PRESETS.items()}
    modern = rules.version if rules.knockback_in_two_pushes else "1.21"

    def gives_all(profile: KnockbackProfile | None, version: str) -> bool:
        for hit, slack, old in zip(evidence.hits, evidence.slack, evidence.server, strict=True):
            made, doubt = observe(hit, profile, version, landing=hit.velocity is None), slack + 1.01 / UNITS_PER_BLOCK
            if made.end:
                doubt = doubt[::2] * _LONGEST_CARRY + hit.position_errors[2:]
            elif math.isnan(old[1]):
                doubt[1] = math.inf
            pairs = zip(made.end or made.velocity or (), hit.velocity or hit.end, doubt, strict=True)
            if any(abs(ours - theirs) > hit.error + room for ours, theirs, room in pairs):
                return False
        return True

    names = [name for name, candidate in candidates.items() if gives_all(*candidate)]
    return [*names, MODERN_VANILLA] if gives_all(None, modern) else names


def _with_jitter(profile: KnockbackProfile, jitter: Mapping[str, Jitter]) -> KnockbackProfile:
    if not jitter:
        return profile
    shape = next(iter(jitter.values())).shapes[0]
    across, up = (round(jitter[name].sizes[shape], 5) if name in jitter else 0.0 for name in ("horizontal", "vertical"))
    return replace(profile, jitter_horizontal=across, jitter_vertical=up, jitter_shape=shape)
