"""Named options, as the native module takes them."""

import json


def as_text(**options: object) -> str:
    """Leaves out those that are None. The native module checks the values."""
    return json.dumps({name: str(value) for name, value in options.items() if value is not None})
