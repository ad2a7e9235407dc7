"""The lock on views' texts, which keeps a changed view from going out under its old version.

After raising a version, record it with `python -m caspdb.queries.lock queries/views.lock`.
"""

import sys
from collections.abc import Mapping
from pathlib import Path

from caspdb.queries.definitions import Definition, definitions


def lock_text(current: Mapping[str, Definition]) -> str:
    return "".join(f"{name} {each.version} {each.text_hash}\n" for name, each in sorted(current.items()))


def unversioned_changes(locked: str, current: Mapping[str, Definition]) -> list[str]:
    """The definitions whose text differs from the lock, though their version has not risen."""
    return [
        name
        for name, version, text_hash in map(str.split, locked.splitlines())
        if name in current and current[name].text_hash != text_hash and current[name].version <= int(version)
    ]


if __name__ == "__main__":
    path = Path(sys.argv[1])
    if changed := unversioned_changes(path.read_text(), definitions()):
        sys.exit(f"raise the version of {', '.join(changed)} first")
    path.write_text(lock_text(definitions()))
