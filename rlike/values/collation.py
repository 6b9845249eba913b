"""The order of text, as R has it in an English or other Unicode-root locale."""

from __future__ import annotations

import functools
import unicodedata

import numpy as np

from rlike.numeric.arrays import AnyArray, Ints

_PUNCTUATION = "\t\n\r _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$"
_WEIGHT = {mark: chr(rank + 1) for rank, mark in enumerate(_PUNCTUATION)}
_TO_WEIGHTS = str.maketrans(_WEIGHT)


@functools.lru_cache(1024)
def collation_key(text: str) -> tuple[str, str, str]:
    """Punctuation, digits, then letters; accents break ties, and then lower case comes first."""
    text = str(text)
    parts = text if text.isascii() else unicodedata.normalize("NFD", text)
    letters = parts if text.isascii() else "".join(x for x in parts if not unicodedata.combining(x))
    return letters.casefold().translate(_TO_WEIGHTS), parts.casefold(), parts.swapcase()


def text_ranks(texts: AnyArray) -> Ints:
    """For each string, its place among the distinct ones in sorted order; -1 for NA."""
    items = texts.ravel().tolist()
    rank_of = {text: rank for rank, text in enumerate(sorted(set(items) - {None}, key=collation_key))}
    return np.array([rank_of.get(text, -1) for text in items], dtype=np.intp).reshape(texts.shape)
