"""Alliance levels, pressure, pacts and declarations of war (PO)."""
