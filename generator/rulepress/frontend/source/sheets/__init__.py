"""Reads CSV, TSV and XLSX files as rows of cells."""
