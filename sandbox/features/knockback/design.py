"""The reverse question: which settings give a wanted distance and height?"""

from dataclasses import replace
from typing import Any, Final, NamedTuple

from sandbox.features.knockback.scenario import Outcome, Scenario, run_scenario
from sandbox.files.errors import SceneError
from sandbox.physics.gameplay.creatures.packet import FASTEST
from sandbox.physics.state.knockback_profile import KnockbackProfile
from sandbox.text import number, tr

_STEPS_PER_UNIT: Final = 10_000  # Settings get four decimals, which is finer than a packet.
_CLOSE_ENOUGH: Final = 0.05


class Wish(NamedTuple):
    """For a standing victim, in blocks. None leaves the setting as it is."""

    distance: float | None = None
    height: float | None = None
    sprint_distance: float | None = None
    sprint_height: float | None = None


class Design(NamedTuple):
    profile: KnockbackProfile
    plain: Outcome
    sprint: Outcome


def design(wish: Wish, base: KnockbackProfile, version: str) -> Design:
    """Heights come first, since the time in the air decides how far a push carries."""
    plain, sprint = Scenario(version=version), Scenario(version=version, sprint=True)
    profile = replace(base, jitter_horizontal=0.0, jitter_vertical=0.0)
    if wish.sprint_distance is not None or wish.sprint_height is not None:
        if not base.sprint_adds_level or base.base_level:
            raise SceneError(tr("With a base level the extras act on plain hits too, so set the plain hit alone."))
        profile = replace(profile, wtap_extra_horizontal=None, wtap_extra_vertical=None)
    if wish.sprint_height is not None:
        profile = replace(profile, always_extra_vertical=False)
    profile = _solve(plain, profile, "vertical", "peak", wish.height)
    profile = _solve(plain, profile, "horizontal", "distance", wish.distance)
    profile = _solve(sprint, profile, "extra_vertical", "peak", wish.sprint_height)
    profile = _solve(sprint, profile, "extra_horizontal", "distance", wish.sprint_distance)
    with_jitter = replace(profile, jitter_horizontal=base.jitter_horizontal, jitter_vertical=base.jitter_vertical)
    return Design(with_jitter, run_scenario(plain, profile), run_scenario(sprint, profile))


def _changed(profile: KnockbackProfile, setting: str, value: float) -> KnockbackProfile:
    """The limit and the floor make way for a new lift."""
    changes: dict[str, Any] = {setting: value}
    if setting == "vertical":
        changes["vertical_limit"] = max(profile.vertical_limit, value + profile.add_vertical)
        if profile.vertical_floor is not None:
            changes["vertical_floor"] = min(profile.vertical_floor, value - 0.04)
    return replace(profile, **changes)


def _solve(
    scenario: Scenario, profile: KnockbackProfile, setting: str, measure: str, wanted: float | None
) -> KnockbackProfile:
    """Bisect one setting, on which the measure never falls."""
    if wanted is None:
        return profile

    def reached(step: int) -> float:
        outcome = run_scenario(scenario, _changed(profile, setting, step / _STEPS_PER_UNIT), blows=False)
        return float(getattr(outcome, measure))

    low, high = round(-FASTEST * _STEPS_PER_UNIT), round(FASTEST * _STEPS_PER_UNIT)
    while high - low > 1:
        middle = (low + high) // 2
        # A height of 0 has many settings, of which the greatest is the plainest.
        low, high = (middle, high) if reached(middle) <= wanted else (low, middle)
    nearest, best = min(((reached(step), step) for step in (low, high)), key=lambda pair: abs(pair[0] - wanted))
    if abs(nearest - wanted) > _CLOSE_ENOUGH:
        problem = tr("No setting gives {wanted} blocks.", wanted=number(wanted))
        raise SceneError(problem, fix=tr("The nearest is {nearest}.", nearest=number(nearest, 3)))
    return _changed(profile, setting, best / _STEPS_PER_UNIT)
