"""The errors that every layer may raise."""


class Refusal(Exception):
    """The run cannot start. The message says where the cause is."""


class CannotCompare(Exception):
    """The expected value, a pattern or an option is at fault, so the comparison says nothing about the output."""


class HostError(Exception):
    """A module or a command of our own failed on a host."""


class Unreachable(HostError):
    """The connection to a host failed, or the host did not answer in time."""
