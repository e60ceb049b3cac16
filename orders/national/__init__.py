"""The national sheet: a government's order sheet, which has directives in place of units."""
