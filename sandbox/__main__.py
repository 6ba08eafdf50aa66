import gc
import sys


def start() -> int:
    # Importing makes many objects and no garbage. The collector would go through them again and again, and on leaving.
    gc.disable()
    from sandbox.cli import main

    gc.freeze()
    gc.enable()
    status = main()
    gc.freeze()
    return status


# The guard keeps worker processes, which import this module on Windows and macOS, from running the command again.
if __name__ == "__main__":
    sys.exit(start())
