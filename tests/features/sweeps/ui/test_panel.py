import time

import pytest
from imgui_bundle import implot

import sandbox
from sandbox.analysis.marks import LineMark
from sandbox.features.sweeps.ui import Sweeps
from sandbox.text import speaking
from tests.features.sweeps.test_dimensions import SCENE
from tests.support.driver import Driver


@pytest.fixture
def ui(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Driver("flawed-corrector") as driver:
        driver.press("Ctrl+E")
        yield driver


def findings(ui):
    return ui.state.features.get(Sweeps).findings


def test_find_open_and_save_a_failure(ui, tmp_path):
    ui.fill("sweep runs", 120)
    ui.click("start sweep")
    assert ui.shows("of 120 hit the moving piston at (1, 68, -1) in tick 3")
    marks = ui.state.features.get(Sweeps).decorate(ui.director.moment()).marks
    lines = [mark for mark in marks if isinstance(mark, LineMark) and mark.color]
    assert (len(lines), len({line.color for line in lines})) == (120, 2)

    ui.click("Open one of these runs", index=1)
    assert (ui.navigator.cursor.tick, ui.navigator.node.kind) == (3, "hit")
    assert not ui.shows("has changed since")
    ui.menu("Save the results", "The open run, as a scene…")
    ui.fill("file name", "bad.toml")
    assert "pearl" not in sandbox.Simulation(tmp_path / "bad.toml").run(ticks=3).entities
    ui.menu("Save the results", "Every run, as CSV…")
    ui.fill("file name", "runs.csv")
    assert len((tmp_path / "runs.csv").read_text(encoding="utf-8").splitlines()) == 121
    ui.press("Ctrl+Z")
    assert ui.session.scene.setup.seed == 0


def test_groups_show_while_a_long_sweep_runs(ui):
    ui.fill("sweep runs", 500_000)
    ui.state.features.get(Sweeps).start()
    deadline = time.monotonic() + 60
    while not ui.shows("hit the moving piston at (1, 68, -1)"):
        assert time.monotonic() < deadline
        time.sleep(0.05)
        ui.frame()
    assert ui.shows("Groups so far") and findings(ui) is None


def test_a_click_on_the_map_or_on_a_path_opens_that_run(ui, monkeypatch):
    ui.click("vary")
    ui.click("player", window="Popup")
    ui.click("player.pitch")
    ui.fill("values 0", "-85,-70,-60")
    ui.click("start sweep")
    found, places, plot = findings(ui), [], implot.plot_scatter

    def watch(name, xs, ys, style):
        places.extend((x, tuple(implot.plot_to_pixels(x, y))) for x, y in zip(xs, ys, strict=True))
        plot(name, xs, ys, style)

    monkeypatch.setattr(implot, "plot_scatter", watch)
    ui.frame()
    ui.click(dict(places)[-60])
    assert ui.session.scene.data["entities"][0]["pitch"] == -60
    ui.click(tuple(found.result.path(1)[5, :3]))
    assert ui.session.scene.data["entities"][0]["pitch"] == -70
    ui.click("Show the spread in each tick")
    ui.click("Logarithmic")
    ui.click("Show only these")
    ui.click("Keep these options in the scene")
    assert ui.session.scene.data["sweep"]["vary"] == {"player.pitch": "-85,-70,-60"}


def test_stopping_keeps_the_runs_so_far(ui):
    ui.fill("sweep runs", 100_000)
    ui.click("start sweep", wait=False)
    while not ui.shell.jobs[-1].progress:
        ui.frame()
    ui.click("stop sweep")
    assert 0 < len(findings(ui).result) < 100_000
    assert ui.shows("Stopped after")


def test_bad_options_are_explained(ui):
    ui.fill("sweep runs", "0")
    ui.click("start sweep")
    assert ui.shows("below the minimum")
    assert findings(ui) is None


def test_a_run_that_strays_opens_at_the_push_that_fell_short():
    with Driver("self-triggering-corrector") as ui:
        player, *others = ui.session.scene.data["entities"]
        moved = player | {"pos": [*player["pos"][:2], 0.6]}
        assert ui.session.edit(ui.session.scene.data | {"entities": [moved, *others]}, "Move")
        ui.press("Ctrl+E")
        ui.fill("sweep runs", 80)
        ui.click("start sweep")
        ui.click("Open one of these runs", index=1)
        assert (ui.navigator.node.kind, ui.navigator.node.subject) == ("piston_push", "pearl")


def test_a_pin_leaves_the_results_current_and_an_edit_does_not(ui):
    ui.fill("sweep runs", 5)
    ui.click("start sweep")
    ui.press(".", "Ctrl+P")
    assert ui.session.document.dirty and not ui.shows("has changed since")
    ui.session.edit(ui.session.scene.data | {"version": "1.20"}, "Version")
    ui.settle()
    assert ui.shows("has changed since")


def test_opening_a_run_asks_before_it_takes_back_later_edits(ui):
    ui.fill("sweep runs", 4)
    ui.click("start sweep")
    ui.session.edit(ui.session.scene.data | {"title": "Mine"}, "Retitle")
    ui.click("Open one of these runs")
    ui.click("Cancel")
    assert ui.session.scene.title == "Mine"
    ui.click("Open one of these runs")
    ui.click("Open this run")
    assert findings(ui).opened is not None


def test_paths_and_the_target_belong_to_one_dimension():
    with Driver(SCENE | {"sweep": {"vary": {"e.pos.x": [0.5, 3.5]}}}) as ui:
        ui.press("Ctrl+E")
        ui.fill("sweep pos", "3.5, 64, 4")
        ui.click("sweep dimension")
        ui.click("Nether", window="Combo")
        ui.click("start sweep")
        assert findings(ui).result.best.inputs == {"e.pos.x": 0.5} and ui.session.dimension == "the_nether"
        marks = ui.state.features.get(Sweeps).decorate(ui.director.moment()).marks
        assert {mark.points[-1].x for mark in marks if isinstance(mark, LineMark) and mark.color} == {0.5}


def test_a_csv_with_a_chinese_id_tells_excel_its_encoding(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    entities = [{"id": "珍珠", "type": "ender_pearl", "pos": [0, 64, 0]}]
    with Driver({"entities": entities, "ticks": 2, "sweep": {"vary": {"珍珠.vel.x": "1,2"}}}) as ui:
        ui.press("Ctrl+E")
        ui.click("start sweep")
        ui.menu("Save the results", "Every run, as CSV…")
        ui.fill("file name", "runs.csv")
    assert (tmp_path / "runs.csv").read_text(encoding="utf-8").startswith("\ufeffrun,珍珠.vel.x,")


def test_a_refusal_follows_the_language(ui):
    ui.fill("sweep runs", "many")
    english = str(ui.state.features.get(Sweeps).form.plan(ui.session.scene))
    assert ui.shows(english)
    with speaking("zh"):
        ui.frame(2)
        assert not ui.shows(english)
