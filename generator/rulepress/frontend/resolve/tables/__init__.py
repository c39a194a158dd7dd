"""Tables: `table.py` resolves one, and `coverage.py` finds gaps and overlaps in its ranges."""
