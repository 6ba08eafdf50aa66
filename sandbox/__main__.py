import gc
import sys

# At Python's default, reading or editing a large build sets off many collections, each through the whole world.
_OBJECTS_BETWEEN_COLLECTIONS = 20_000


def start() -> int:
    # Importing makes many objects and no garbage. The collector would go through them again and again, and on leaving.
    gc.disable()
    from sandbox.cli import main

    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    gc.enable()
    status = main()
    gc.freeze()
    return status


# The guard keeps worker processes, which import this module on Windows and macOS, from running the command again.
if __name__ == "__main__":
    sys.exit(start())
