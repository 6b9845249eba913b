"""`python -m rlike` is the `rlike` command."""

from rlike.cli import main

raise SystemExit(main())
