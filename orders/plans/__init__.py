"""A side's orders as a whole: who has submitted, its plans and its thread."""
