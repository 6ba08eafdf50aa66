"""Where the shaders and the bundled scenes are: inside an installed package, or beside a checkout's."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent
SHADERS = _ROOT / "shaders"
SCENES = _ROOT / "scenes"
