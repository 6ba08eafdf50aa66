import math
from dataclasses import replace
from itertools import combinations
from random import Random

import numpy as np
import pytest

from sandbox import SceneError
from sandbox.features.knockback.files.hit_record import Hit
from sandbox.features.knockback.files.observations import hits_text, read_hits
from sandbox.features.knockback.fitting.convex_region import HORIZONTAL, Region
from sandbox.features.knockback.fitting.fit import fit_hits
from sandbox.features.knockback.replay import observe, template_hits
from sandbox.physics.core.geometry import Vec3
from sandbox.physics.state.knockback_profile import JITTER_SHAPES, KOHI, PRESETS, VANILLA
from tests.support.hits import MEASURED_CSV, missed_by, random_hits, random_profile


def identified(fit):
    return {key for key, each in fit.estimates.items() if each.identified}


def through_a_file(tmp_path, text):
    (tmp_path / "hits.csv").write_text(text, encoding="utf-8")
    return read_hits(tmp_path / "hits.csv").hits


def test_the_measured_table_gives_kohis_horizontal_settings(tmp_path):
    fit = fit_hits(through_a_file(tmp_path, MEASURED_CSV))
    assert identified(fit) == {"horizontal", "extra_horizontal"}
    assert fit.estimates["horizontal"][:3] == pytest.approx((0.35, 0.3499, 0.3501), abs=5e-5)
    assert fit.estimates["extra_horizontal"][:3] == pytest.approx((0.425, 0.4249, 0.4252), abs=6e-5)
    assert fit.combinations["standing_lift"][1:3] == pytest.approx((0.366, 0.408), abs=5e-4)
    assert fit.matches == ["kohi-lift"]


def test_the_template_identifies_everything(tmp_path):
    fit = fit_hits(through_a_file(tmp_path, hits_text(template_hits())))
    assert (fit.profile, len(identified(fit)), fit.advice) == (KOHI, 6, [])


@pytest.mark.parametrize("seed", range(12))
def test_random_profiles_survive_simulate_then_fit(seed, tmp_path):
    random, version = Random(seed), ["1.8.9", "1.21", "26.2"][seed % 3]
    profile = random_profile(random)
    fit = fit_hits(through_a_file(tmp_path, hits_text(random_hits(random, profile, 200, version=version))), version)
    assert (fit.verdict, missed_by(fit, profile), len(identified(fit))) == ("exact", {}, 6)
    for key, each in fit.estimates.items():
        assert each.value == pytest.approx(getattr(profile, key), abs=2e-3 if key == "friction" else 1e-4)


@pytest.mark.parametrize("seed", range(40))
def test_few_hits_give_true_intervals_and_a_profile_that_repeats_them(seed):
    random, landing = Random(seed), seed % 4 == 0
    profile = random_profile(random)
    hits = random_hits(random, profile, random.randint(1, 6), landing=landing)
    fit = fit_hits(hits)
    assert (fit.verdict, missed_by(fit, profile)) == ("exact", {})
    for hit in hits:
        again = observe(hit, fit.profile, landing=landing)
        assert (again.end or again.velocity) == pytest.approx(hit.end or hit.velocity, abs=2e-3 if landing else 1.3e-4)


def test_rounded_conditions_widen_the_intervals(tmp_path):
    random = Random(1)
    profile = random_profile(random)
    hits = [
        replace(h, attacker=tuple(round(c, 3) for c in h.attacker), victim=tuple(round(c, 3) for c in h.victim),
                yaw=round(h.yaw, 1), velocity=Vec3(*(round(c, 4) for c in h.velocity)))
        for h in random_hits(random, profile, 60)
    ]  # fmt: skip
    fit = fit_hits(through_a_file(tmp_path, hits_text(hits)))
    assert (fit.verdict, missed_by(fit, profile), fit.outliers) == ("exact", {}, [])


def test_grounded_hits_leave_three_settings_open():
    hits = random_hits(Random(2), KOHI, 30, airborne=0)
    fit = fit_hits(hits)
    assert identified(fit) == {"horizontal", "extra_horizontal", "extra_vertical"}
    assert fit.combinations["standing_lift"][1:3] == pytest.approx((0.31075, 0.310875), abs=1e-6)
    assert "air_ticks 8 to 11" in fit.advice[0]
    assert fit_hits(hits, known={"friction": 2, "vertical_limit": 0.4}).estimates["vertical"].identified
    with pytest.raises(SceneError, match="rule out horizontal"):
        fit_hits(hits, known={"horizontal": 0.4})


def test_straight_landings_cannot_tell_push_from_flight():
    hit = observe(Hit((-2, 0), (0, 0), -90), KOHI, landing=True)
    rounded = replace(hit, end=(round(hit.end[0], 3), 0), error=5e-4)
    assert identified(fit_hits([rounded])) == {"horizontal"}
    untimed = fit_hits([replace(rounded, flight_ticks=None)])
    assert (identified(untimed), missed_by(untimed, KOHI)) == (set(), {})
    assert any("flight_ticks" in line for line in untimed.advice)


@pytest.mark.parametrize("name", ["kohi-lift", "mspigot"])
def test_a_lift_on_every_hit_is_known_only_in_sums(name):
    fit = fit_hits(random_hits(Random(3), PRESETS[name], 60))
    assert (fit.profile, fit.matches, missed_by(fit, PRESETS[name])) == (PRESETS[name], [name], {})
    assert identified(fit) == {"friction", "horizontal", "extra_horizontal"}
    assert fit.combinations["vertical_with_extra"][1:3] == pytest.approx((0.435, 0.435), abs=2e-4)


def test_a_pinned_victim_bounds_the_lift_only_from_above():
    profile = replace(KOHI, friction=0.1)
    fit = fit_hits(random_hits(Random(9), profile, 30, landing=True, timed=True))
    assert (fit.verdict, missed_by(fit, profile)) == ("exact", {})


def test_separate_frictions():
    random, profile = Random(4), replace(KOHI, friction=1.5, friction_vertical=3.0)
    moving = [
        replace(hit, server_vel=Vec3(*(random.uniform(-0.4, 0.4) for _ in "xyz")))
        for hit in random_hits(random, KOHI, 30)
    ]
    assert fit_hits([observe(hit, profile) for hit in moving]).profile == profile


@pytest.mark.parametrize("shape", JITTER_SHAPES)
def test_jitter_and_its_shape(shape):
    profile = replace(KOHI, jitter_horizontal=0.03, jitter_vertical=0.01, jitter_shape=shape)
    fit = fit_hits(random_hits(Random(5), profile, 400))
    assert (fit.verdict, fit.profile.jitter_shape, missed_by(fit, profile)) == ("jitter", shape, {})
    assert (fit.profile.jitter_horizontal, fit.profile.jitter_vertical) == pytest.approx((0.03, 0.01), rel=0.12)


@pytest.mark.parametrize("seed", range(12))
def test_intervals_hold_under_jitter(seed):
    random = Random(seed)
    profile = replace(random_profile(random), jitter_horizontal=0.02, jitter_vertical=0.02)
    fit = fit_hits(random_hits(random, profile, 30, airborne=seed % 2 / 2, landing=seed % 3 == 0, timed=seed < 6))
    assert (fit.verdict, missed_by(fit, profile)) == ("jitter", {})


@pytest.mark.parametrize("landing", [False, True])
def test_a_slip_is_named_and_left_out(landing):
    hits = random_hits(Random(6), KOHI, 24, airborne=0, landing=landing)
    hits[7] = replace(hits[7], sprint=not hits[7].sprint)
    fit = fit_hits(hits)
    assert (fit.verdict, fit.outliers, fit.profile.horizontal) == ("exact", [7], 0.35)


def test_the_modern_rule_is_recognised():
    fit = fit_hits(random_hits(Random(7), None, 40, version="1.21"))
    assert (fit.verdict, fit.profile, fit.matches) == ("none", None, ["vanilla 1.9+"])


def test_another_formula_is_not_taken_for_jitter():
    hits = [
        observe(hit, replace(VANILLA, horizontal=0.5 - 0.01 * math.dist(hit.attacker, hit.victim) ** 2))
        for hit in random_hits(Random(8), KOHI, 40)
    ]
    fit = fit_hits(hits)
    assert (fit.verdict, identified(fit)) == ("rough", set())
    assert 0 < fit.error < 0.02 and "only roughly" in fit.summary
    assert "too few" in fit_hits(hits[:4]).summary


def test_unusable_hits_are_named():
    with pytest.raises(SceneError, match="direction is random: 3"):
        fit_hits([Hit((0, 0), (0, 0), 0, velocity=Vec3(0.4, 0.3, 0), line=3)])


@pytest.mark.parametrize("seed", range(10))
def test_a_regions_span_is_that_of_its_corners(seed):
    generator = np.random.default_rng(seed)
    design = generator.normal(size=(5, 3))
    region = Region.everything(HORIZONTAL).where(design, design.sum(axis=1) - 0.1, design.sum(axis=1) + 0.2)
    faces = [list(trio) for trio in combinations(range(len(region.rows)), 3)]
    corners = [
        np.linalg.solve(region.rows[f], region.limits[f]) for f in faces if abs(np.linalg.det(region.rows[f])) > 1e-9
    ]
    values = [corner[1] for corner in corners if (region.rows @ corner <= region.limits + 1e-9).all()]
    assert region.span({"horizontal": 1.0}) == pytest.approx((min(values), max(values)))
    assert not region.within({"horizontal": 1.0}, max(values) + 1e-6, 9.0).exists


def test_what_the_hits_leave_open_keeps_its_current_value():
    truth = replace(KOHI, friction=1.9, horizontal=0.37, vertical=0.33)
    current = replace(KOHI, friction=1.9, vertical_limit=0.45)
    fitted = fit_hits(random_hits(Random(2), truth, 30, airborne=0), current=current).profile
    assert (fitted.friction, fitted.vertical_limit, fitted.horizontal, fitted.vertical) == (1.9, 0.45, 0.37, 0.33)


@pytest.mark.parametrize("slip", [1, -1])
def test_miscounted_ticks_in_the_air_are_pointed_out(slip):
    hits = [observe(hit, KOHI, "1.8.9") for hit in template_hits() if hit.air_ticks != 1]
    hits += [observe(replace(hits[-1], on_ground=False, air_ticks=ticks), KOHI, "1.8.9") for ticks in (4, 5, 6, 8)]
    fit = fit_hits([replace(hit, air_ticks=hit.air_ticks and hit.air_ticks + slip) for hit in hits])
    assert f"changed by {-slip:+}" in fit.remarks[0]
