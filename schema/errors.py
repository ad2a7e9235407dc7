"""Failures that users can mend. Commands print these as a message, never as a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class CaspdbError(Exception):
    """Something could not be done; the message gives the cause and the remedy."""


class InputError(CaspdbError):
    """A file, or a row of one, cannot be used safely."""


class UsageError(CaspdbError):
    """An argument names something that does not exist, or makes no sense."""

    @classmethod
    def unknown(cls, what: str, name: str, known: Iterable[str]) -> "UsageError":
        """The error for a name that is not among `known`, offering all of a short list or the nearest few."""
        choices = sorted(set(known))
        if not choices:
            return cls(f"there is no {what} named {name!r}, nor any other")
        offered = choices if len(choices) <= 20 else get_close_matches(name, choices, n=5, cutoff=0)
        return cls(f"there is no {what} named {name!r}; try {', '.join(offered)}")
