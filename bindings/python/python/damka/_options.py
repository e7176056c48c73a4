"""Named options, as the native module takes them."""

import os


def as_texts(**options: object) -> dict[str, str]:
    """Leaves out those that are None. The native module checks the values."""
    given = {name: value for name, value in options.items() if value is not None}
    return {name: os.fsdecode(value) if isinstance(value, os.PathLike) else str(value) for name, value in given.items()}
