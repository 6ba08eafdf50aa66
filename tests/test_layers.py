"""What import-linter, whose contracts are in pyproject.toml, cannot see."""

import subprocess
import sys

ALL_OF_THE_PHYSICS = "import sandbox.physics.tick.phases"
RUN = "import sandbox.cli; sandbox.cli.main(['run', 'piston-chest', '--trace'])"


def loaded_by(code):
    script = f"import sys; before = set(sys.modules); {code}; print(*set(sys.modules) - before)"
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    return set(output.splitlines()[-1].decode().split())


def test_the_physics_uses_the_standard_library_alone():
    assert {name.partition(".")[0] for name in loaded_by(ALL_OF_THE_PHYSICS)} - sys.stdlib_module_names == {"sandbox"}


def test_running_a_scene_loads_no_graphics_library():
    loaded = loaded_by(RUN)
    assert "sandbox.physics.tick.phases" in loaded
    assert not loaded & {"pyglet", "moderngl", "imgui_bundle", "pyrr", "numpy"}


def test_running_a_scene_loads_no_reader_of_builds():
    assert not loaded_by(RUN) & {"sandbox.formats.nbt.snbt", "sandbox.formats.nbt.binary"}
