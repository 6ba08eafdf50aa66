import json
from pathlib import Path

import pytest

from sandbox import Simulation
from sandbox.cli import main
from tests.support.hits import MEASURED_CSV


def test_with_no_arguments_it_tabulates_the_presets(run):
    assert all(figure in run("") for figure in ("1.984094", "4.939078", "1.802435", "mspigot"))
    assert run("--json --game-version 1.21")["results"][1]["distance"] == pytest.approx(3.616035, abs=1e-6)


def test_compare_and_save_the_scene(run):
    data = run(
        "compare kohi vanilla,jitter_vertical=0.05 --hits 2 --ping 80 --keys left --samples 9 --scene a.toml --json"
    )
    kohi, jittery = data["results"]
    assert (data["scenario"]["kind"], len(kohi["hits"]), sum(jittery["scatter"]["counts"])) == ("combo", 2, 9)
    assert list(Simulation("a.toml").run().entities["victim"].pos) == kohi["path"][-1]
    assert "#" in run("compare jitter_horizontal=0.1 --samples 9")


def test_template_fit_export_and_show(run):
    run("template -o hits.csv")
    Path("mine.csv").write_text(MEASURED_CSV, encoding="utf-8")
    assert "would be lost" in run("template -o mine.csv", status=2)
    assert "Wrote" in run("fit hits.csv -o knockback.yml --server nachospigot --name mine")
    assert "--from" in run("export knockback.yml --server windspigot", status=2)
    assert "friction-horizontal: 2.0" in run("export knockback.yml --from nachospigot --server windspigot")
    (shown,) = run("show knockback.yml --server nachospigot --json")
    assert shown["settings"].items() >= run("show kohi --json")[0]["settings"].items()


def test_open_intervals_are_null_in_json(run):
    Path("hits.csv").write_text(MEASURED_CSV, encoding="utf-8")
    assert run("fit hits.csv --json")["estimates"]["friction"] == {
        "value": 2.0, "low": None, "high": None, "identified": False,
    }  # fmt: skip


def test_no_fit_writes_nothing(run):
    Path("hits.csv").write_text("\n".join(MEASURED_CSV.replace("-49.182", "-50").split("\n")[:7]), encoding="utf-8")
    assert "No vanilla-style profile fits" in run("fit hits.csv -o out.yml --server generic", status=1)
    assert not Path("out.yml").exists()


def test_design(run):
    assert run("design kohi --distance 2 --json")["plain"]["distance"] == pytest.approx(2, abs=1e-3)


@pytest.mark.parametrize("words", ["table missing.yml", "compare --keys up", "design", "export kohi -o new.yml"])
def test_bad_input(run, words):
    assert run(words, status=2).startswith("error: ")


def test_the_chinese_template_opens_in_excel_and_fits(run):
    assert main(["knockback", "template", "-o", "记录.csv", "--lang", "zh"]) == 0
    assert Path("记录.csv").read_text(encoding="utf-8").startswith("\ufeffattacker_x（攻击者X）,")
    run("template -o hits.csv")
    assert run("fit 记录.csv") == run("fit hits.csv")


def test_profiles_as_a_chinese_keyboard_types_them(run):
    run("export kohi --server windspigot -o k.yml --name 练习")
    results = run("compare 原版 k.yml：练习 horizontal=0.38 --json")["results"]
    assert [each["profile"] for each in results] == ["vanilla", "k:练习", "vanilla,horizontal=0.38"]


def test_a_servers_file_given_as_a_scene_points_to_the_lab(run, capsys):
    run("export kohi --server windspigot -o k.yml")
    assert main(["run", "k.yml"]) == 2
    assert "sandbox knockback show" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("fit", "缺少：HITS。"),
        ("compare --scenario 连击", "standing, sprinting"),
        ("compare --ping", "--ping: 后面需要一个值。"),
        ("compare --pong", "无法识别：--pong。"),
    ],
)
def test_a_wrong_option_gets_two_lines_in_the_users_language(words, complaint, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["knockback", *words.split(), "--lang", "zh"])
    problem, hint = capsys.readouterr().err.splitlines()
    assert complaint in problem and "choose" not in problem and "--help" in hint


def test_a_scene_in_json_is_a_profile_and_changes_may_be_typed_wide(tmp_path, capsys):
    path = tmp_path / "duel.json"
    path.write_text(json.dumps({"knockback": "kohi", "entities": []}))
    assert main(["knockback", "show", f"{path}，vertical＝０.３", "--json"]) == 0
    settings = json.loads(capsys.readouterr().out)[0]["settings"]
    assert (settings["horizontal"], settings["vertical"]) == (0.35, 0.3)
