"""Failures that users can mend. Commands print these as a message, never as a traceback."""


class CaspdbError(Exception):
    """Something could not be done; the message gives the cause and the remedy."""


class InputError(CaspdbError):
    """A file, or a row of one, cannot be used safely."""


class UsageError(CaspdbError):
    """An argument names something that does not exist, or makes no sense."""
