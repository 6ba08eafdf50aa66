import gc
import os
import re
import shutil
import subprocess
import sys

import pytest
from hypothesis import settings

from sandbox.text import set_language
from tests.support.outside import SHARED
from tests.support.window import virtual_display

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def no_graphics(reason):
    if os.environ.get("SANDBOX_REQUIRE_GRAPHICS"):
        pytest.fail(reason)
    pytest.skip(reason)


def _skip_without_system_libraries(report, path):
    """On a bare Linux even importing imgui-bundle fails, for want of libX11."""
    lacking = report.failed and re.search(r"ImportError: (lib\S+): cannot open shared object", report.longreprtext)
    if lacking and not os.environ.get("SANDBOX_REQUIRE_GRAPHICS"):
        report.outcome, report.longrepr = "skipped", (str(path), 0, f"{lacking[1]} is not installed")
    return report


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _skip_without_system_libraries((yield), collector.path)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _skip_without_system_libraries((yield), item.path)


@pytest.fixture(autouse=True)
def isolated_user(monkeypatch, tmp_path_factory):
    """English, and never the settings of the person who runs the tests."""
    monkeypatch.setenv("SANDBOX_CONFIG_DIR", str(tmp_path_factory.mktemp("config")))
    monkeypatch.setenv("LANGUAGE", "en")
    yield
    set_language("en")


@pytest.fixture
def game_folder(monkeypatch, tmp_path_factory):
    """Where the game's own launcher would keep it, in a home folder that holds nothing else."""
    home = tmp_path_factory.mktemp("home")
    for variable in ("HOME", "USERPROFILE", "APPDATA", "XDG_DATA_HOME"):
        monkeypatch.setenv(variable, str(home))
    return home / ("Library/Application Support/minecraft" if sys.platform == "darwin" else ".minecraft")


@pytest.fixture(scope="session")
def shared():
    """The folder of recordings and schematics that other people made. It is not part of the project."""
    if not (SHARED / "recordings").is_dir():
        pytest.skip("../shared is absent")
    return SHARED


@pytest.fixture(scope="session")
def needs_gl():
    backend = "backend='egl', " if sys.platform == "linux" else ""
    probe = f"import moderngl; moderngl.create_standalone_context({backend}require=330)"
    if subprocess.run([sys.executable, "-c", probe], capture_output=True).returncode:
        no_graphics("no off-screen OpenGL 3.3")


@pytest.fixture(scope="module")
def ctx(needs_gl):
    from sandbox.render.context import offscreen_context

    context = offscreen_context()
    yield context
    context.release()


@pytest.fixture
def x_display():
    """The name of a fresh virtual display, such as ":7"."""
    if not all(map(shutil.which, ["Xvfb", "xdotool", "openbox"])):
        no_graphics("Xvfb, xdotool and openbox are not installed")
    with virtual_display() as display:
        yield display


def pytest_collection_finish():
    """The collector would go through every module and test again and again."""
    gc.freeze()
    gc.set_threshold(50_000)
