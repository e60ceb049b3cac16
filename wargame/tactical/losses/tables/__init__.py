"""Losses from any table: a web page, a CSV file, a workbook or pasted cells."""
