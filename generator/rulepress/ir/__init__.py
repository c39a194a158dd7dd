"""The lowered form of a book's constants, tables and rules, which is all that a back end knows."""
