"""One module for each area. Its list `CASES` holds the kinds of case that `benchmarks.case` describes."""
