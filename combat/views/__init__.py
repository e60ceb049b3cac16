"""The battles list, and the pages of one battle."""
