"""The back ends, which turn the lowered form into Python, JavaScript and exact odds."""
