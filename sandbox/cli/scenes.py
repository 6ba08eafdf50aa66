"""`sandbox scenes`"""

import argparse

from sandbox.scene.bundled import bundled_scenes, title_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It has none of its own."""


def run(args: argparse.Namespace) -> int:
    scenes = bundled_scenes()
    width = max(map(len, scenes), default=0)
    for name, path in scenes.items():
        print(f"{name:<{width}}  {' '.join(title_of(path).split())}")
    return 0
