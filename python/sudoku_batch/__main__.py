"""The `sudoku` command."""

import os
import sys

from . import _engine


def main() -> int:
    # A Rust program starts by opening any standard stream that is closed, so that no file can take its number.
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        pass
    os.close(descriptor)
    return _engine.run_command(sys.argv)


if __name__ == "__main__":
    sys.exit(main())
