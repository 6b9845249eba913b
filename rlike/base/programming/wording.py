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
    (r"^(subscript out of bounds|undefined columns selected)", r"\1"),
    (r"^negative subscripts cannot be mixed", "only 0's may be mixed with negative subscripts"),
    (r"^this (?:list|data.frame) has no field ('.*?')", r"object \1 not found"),
    (r" vector has no fields", "$ operator is invalid for atomic vectors"),
    (r"^missing value where TRUE or FALSE", "missing value where TRUE/FALSE needed"),
    (r"^a condition .* not 0$", "argument is of length zero"),
    (r"^a condition .* length 1, not", "the condition has length > 1"),
    (r"^cannot multiply .* do not conform", "non-conformable arguments"),
    (r"^the arrays do not conform", "non-conformable arrays"),
    (r"zero pivot in column (\d+)", r"Lapack routine dgesv: system is exactly singular: U[\1,\1] = 0"),
    (r"^'x' has no Cholesky factor: its top left (\d+) ", r"the leading minor of order \1 is not positive"),
    (r"^'times' must be one count", "invalid 'times' argument"),
    (r"^'length' must be a finite", "invalid 'length' argument"),
    (r"^'n' must be a finite", "invalid arguments"),
    (r"^'by' = -?[^0].* never leads", "wrong sign in 'by' argument"),
    (r"but without replacement the population",
     "cannot take a sample larger than the population when 'replace = FALSE'"),
    (r"^the columns have different numbers of rows: (.*)", r"arguments imply differing number of rows: \1"),
    (r"^none of the formats", "character string is not in a standard unambiguous format"),
    (r"^'X' must be a matrix, array or data frame", "dim(X) must have a positive length"),
    (r"^the data are essentially constant", "data are essentially constant"),
    (r"^'x' has \d+ observations, but 'y' has", "incompatible dimensions"),
    (r"missing \d required positional arguments?: '(\w+)'", r'argument "\1" is missing, with no default'),
    (r"^the longer length, ", "longer object length is not a multiple of shorter object length"),
    (r"^\d+ values do not fit evenly", "number of items to replace is not a multiple of replacement length"),
    (r"^values outside the integer range", "NAs introduced by coercion to integer range"),
    (r"^(NAs|NaNs) produced", r"\1 produced"),
    (r"^a variable is constant, so its correlations", "the standard deviation is zero"),
    (r"^the chi-squared approximation may be incorrect", "Chi-squared approximation may be incorrect"),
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
