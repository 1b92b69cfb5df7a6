"""Looks for many pieces of text in one output, in time that grows with their total size."""

import re
from collections import defaultdict
from itertools import compress

_MOST_PASSES = 200  # over the output, which together cost about as much as one index
_LONGEST_PREFIX = 1024


def absent(pieces: list[str], text: str, most: int) -> list[str]:
    """The first `most` of the pieces that `text` does not contain. No piece has a comma or a line end."""
    wanted = [piece for piece in dict.fromkeys(pieces) if piece]
    if len(wanted) > _MOST_PASSES:
        fields = dict.fromkeys(re.split("[,\r\n]", text))
        words = set(text.split())
        wanted = [piece for piece in wanted if piece not in fields and piece not in words]
        text = "\n".join(fields)

    missing: list[str] = []
    budget, cursor = _MOST_PASSES * len(text), 0
    for number, piece in enumerate(wanted):
        if budget < 0:
            left = _not_in(set(wanted[number:]), text)
            return (missing + [each for each in wanted[number:] if each in left])[:most]
        # Pieces mostly come in the output's order, so the search goes on from the last one.
        found = text.find(piece, cursor)
        budget -= found - cursor if found >= 0 else len(text)
        if found < 0 and (found := text.find(piece, 0, cursor + len(piece))) < 0:
            missing.append(piece)
            if len(missing) == most:
                break
        cursor = max(found, 0)
    return missing


def _not_in(pieces: set[str], text: str) -> set[str]:
    """Slides one window over the text for each power of two, and looks closer where a piece starts like that."""
    lengths: dict[int, dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
    for piece in pieces:
        width = min(1 << (len(piece).bit_length() - 1), _LONGEST_PREFIX)
        lengths[width][piece[:width]].add(len(piece))
    for width, by_prefix in lengths.items():
        starts = range(len(text) - width + 1)
        windows = map(text.__getitem__, map(slice, starts, range(width, len(text) + 1)))
        for start in compress(starts, map(by_prefix.__contains__, windows)):
            for length in by_prefix[text[start : start + width]]:
                pieces.discard(text[start : start + length])
    return pieces
