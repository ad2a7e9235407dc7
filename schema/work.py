"""How long jobs are run and watched. The app supplies both, so no part knows of pools or terminals."""

from collections.abc import Callable, Iterable, Iterator
from typing import Protocol, TypeAlias, TypeVar

Batch = TypeVar("Batch")
Result = TypeVar("Result")


class Mapper(Protocol):
    """Like `map`, in order and lazy, but perhaps in other processes: all three must pickle."""

    def __call__(
        self, function: Callable[[Batch], Result], batches: Iterable[Batch], /
    ) -> Iterator[Result]: ...


Progress: TypeAlias = Callable[[int, int | None], None]
"""Told how many more items are done, and the total if it is known."""


def unwatched(done: int, total: int | None) -> None:
    """The `Progress` of a job that nobody watches."""
