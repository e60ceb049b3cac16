"""The lines of an order sheet: what each offers and shows, and what was typed into it."""
