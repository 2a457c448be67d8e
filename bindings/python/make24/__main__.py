"""The `make24` command."""

import signal
import sys

from ._native import command


def main() -> int:
    # Python's own handler would hold Ctrl-C back until the command has finished.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return command(sys.argv)


if __name__ == "__main__":
    sys.exit(main())
