"""The readers of CSV, TSV and XLSX files."""
