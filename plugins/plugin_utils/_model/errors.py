"""The errors that every layer may raise."""


class Refusal(Exception):
    """The run cannot start. The message says where the cause is."""


class CannotCompare(Exception):
    """The expected value, a pattern or an option is at fault, so the comparison says nothing about the output."""
