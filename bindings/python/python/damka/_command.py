"""The `damka` command that the wheel installs."""

import os
import signal
import sys

from . import _damka


def main() -> int:
    # Python's own handler would only note a Ctrl-C, for when the command has ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _damka.run_command(os.path.abspath(sys.argv[0]), sys.argv)
