import sys

from sandbox.cli import main

# The guard keeps worker processes, which import this module on Windows and macOS, from running the command again.
if __name__ == "__main__":
    sys.exit(main())
