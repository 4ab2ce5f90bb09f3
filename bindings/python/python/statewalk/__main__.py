"""The `statewalk` command."""

import signal
import sys

from . import _native


def main() -> int:
    """Runs the command on the process's arguments, and returns its exit code."""
    # The command catches Ctrl-C only if nothing else does.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.command(["statewalk", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
