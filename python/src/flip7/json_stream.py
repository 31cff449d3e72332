"""The JSON objects of a results file, however it has been stored. It takes what the referee's reader does."""

from __future__ import annotations

import gzip
import json
import os
import re
import warnings
import zlib
from typing import Any, Iterator

# `jq -s` gathers the objects into a list, whose brackets and commas are passed over too.
_BETWEEN_OBJECTS = re.compile(r"[\s\ufeff\[\],]*")
# Where a file ended in a torn line, `cat` has put the next file's header on that line.
_TORN_BEFORE_HEADER = re.compile(r'[^\n]+?(?=\{"type":"header")')
_OTHER_PACKINGS = {b"PK\3\4": "zip", b"\xfd7zX": "xz", b"BZh": "bzip2", b"\x28\xb5\x2f\xfd": "zstd"}


def _read_text(path: str | os.PathLike[str]) -> str:
    """The whole text, which is a few hundred times smaller than the arrays that it makes."""
    with open(os.fspath(path), "rb") as file:
        data = file.read()
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.decompress(data)
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise ValueError(f"{path} cannot be unpacked ({error}); copy it again, or save what is left of "
                             "it by `gzip -dc`") from None
    for mark, packing in _OTHER_PACKINGS.items():
        if data.startswith(mark):
            raise ValueError(f"{path} is packed by {packing}, and only gzip is read; unpack it first")
    return data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8", "replace")


def _end_of_torn_object(text: str, start: int, error: Exception) -> int | None:
    """None if the object that cannot be read is damaged, rather than cut short at the end of its file."""
    torn = _TORN_BEFORE_HEADER.match(text, start)
    if torn:
        return torn.end()
    is_spread = text.startswith(("{\n", "{\r\n"), start)
    last_line = error.pos if is_spread and isinstance(error, json.JSONDecodeError) else start
    return len(text) if text.find("\n", last_line) < 0 else None


def read_objects(path: str | os.PathLike[str]) -> Iterator[tuple[int, Any]]:
    """Each value, with the number of the line on which it starts. A torn one is dropped with a warning."""
    text, decoder = _read_text(path), json.JSONDecoder()
    line, start, end = 1, 0, 0
    while (gap := _BETWEEN_OBJECTS.match(text, end)) and gap.end() < len(text):
        line += text.count("\n", start, gap.end())
        start = gap.end()
        try:
            value, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            if end == 0:
                raise ValueError(f"{path} is not a results file: it does not start with a header") from None
            torn_end = _end_of_torn_object(text, start, error)
            if torn_end is None:
                raise ValueError(f"{path}: line {line}: it is damaged, and is no JSON object") from None
            warnings.warn(f"{path}: line {line} is torn or still being written, and is dropped", stacklevel=4)
            end = torn_end
        else:
            yield line, value
