"""What the command would say on standard error."""

import logging
import sys
import warnings


def warn(message: str) -> None:
    """Warns at the first line that is not this package's."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)


def say(message: str) -> None:
    if message.startswith("warning: "):
        warn(message.removeprefix("warning: "))
    else:
        logging.getLogger(__package__).info("%s", message)
