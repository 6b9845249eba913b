"""Building and reshaping data, apply, strings, linear algebra, files and data sets."""
