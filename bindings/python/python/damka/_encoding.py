"""Names of encodings. The native module decodes, and knows the labels of the WHATWG Encoding Standard."""

import codecs
import json
from collections.abc import Iterator
from encodings.aliases import aliases

from . import _damka

# Python has no alias for these that is also a label.
_LABEL_OF_CODEC = {"cp949": "euc-kr", "mac-cyrillic": "x-mac-cyrillic", "utf-8-sig": "utf-8"}


def standard_label(name: str) -> str:
    """`name` itself, unless it is only Python's spelling of a label, as latin-1 and euc_kr are."""
    return next(filter(_is_label, _spellings(name)), name)


def _spellings(name: str) -> Iterator[str]:
    yield name
    try:
        codec = codecs.lookup(name).name.replace("_", "-")
    except LookupError:
        return
    yield _LABEL_OF_CODEC.get(codec, codec)
    for alias in aliases:
        if aliases[alias].replace("_", "-") == codec:
            yield alias.replace("_", "-")


def _is_label(name: str) -> bool:
    try:
        _damka.PdnReader.of_bytes(b"", json.dumps({"encoding": name}))
    except ValueError:
        return False
    return True
