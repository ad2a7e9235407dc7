"""The count of what became of some inputs."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Rejection(NamedTuple):
    path: str
    reason: str
    """The cause, with the line if there is one, and the remedy."""


@dataclass
class Tally:
    """What an ingest did. It counts items (models, chains, table rows), but files where it skips."""

    loaded: int = 0
    unchanged: int = 0
    skipped: int = 0
    rejections: list[Rejection] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """Choices made on the user's behalf, such as which chain is the native."""

    def __str__(self) -> str:
        return (
            f"{self.loaded:,} loaded, {self.unchanged:,} unchanged, "
            f"{self.skipped:,} skipped, {len(self.rejections):,} rejected"
        )
