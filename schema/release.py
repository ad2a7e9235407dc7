"""The version of caspdb that is running."""

from functools import cache


@cache
def release() -> str:
    from importlib.metadata import version

    return version("caspdb")
