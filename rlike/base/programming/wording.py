"""R's words for the commonest errors and warnings, since scripts print and match those that they catch."""

from __future__ import annotations

import re

# Each pattern is found in rlike's message, which says more.
_R_WORDS = (
    (r"^'(?:[-+*/^]|%%|%/%)' needs numbers, but was given (?:text|a list)$",
     "non-numeric argument to binary operator"),
    (r"^'-' needs numbers", "invalid argument to unary operator"),
    (r"^'!' needs", "invalid argument type"),
    (r"^(?:sum|prod)\(\) needs numbers, but was given text", "invalid 'type' (character) of argument"),
    (r"^\w+ needs numbers, but was given", "non-numeric argument to mathematical function"),
    (r"^subscript out of bounds", "subscript out of bounds"),
    (r"^negative subscripts cannot be mixed", "only 0's may be mixed with negative subscripts"),
    (r" vector has no fields", "$ operator is invalid for atomic vectors"),
    (r"^missing value where TRUE or FALSE", "missing value where TRUE/FALSE needed"),
    (r"^a condition .* not 0$", "argument is of length zero"),
    (r"^a condition .* length 1, not", "the condition has length > 1"),
    (r"^cannot multiply .* do not conform", "non-conformable arguments"),
    (r"^the arrays do not conform", "non-conformable arrays"),
    (r"zero pivot in column (\d+)", r"Lapack routine dgesv: system is exactly singular: U[\1,\1] = 0"),
    (r"^the longer length, ", "longer object length is not a multiple of shorter object length"),
    (r"^\d+ values do not fit evenly", "number of items to replace is not a multiple of replacement length"),
    (r"^integer overflow", "NAs produced by integer overflow"),
    (r"^(max|min)\(\) of no values is (\S+)", r"no non-missing arguments to \1; returning \2"),
    (r"^the mean of a \w+ is NA", "argument is not numeric or logical: returning NA"),
    (r"^a value that is not a level", "invalid factor level, NA generated"),
    (r"^'(\S+)' has no meaning for factors", r"‘\1’ not meaningful for factors"),
)  # fmt: skip


def in_r_words(message: str) -> str:
    """What R says where rlike says this, or else the message as it is."""
    if found := re.match(r"'arg' must be one of (.*)", message):
        return "'arg' should be one of " + re.sub(r"'(.*?)'", r"“\1”", found[1])
    matches = ((re.search(pattern, message), words) for pattern, words in _R_WORDS)
    return next((found.expand(words) for found, words in matches if found), message)
