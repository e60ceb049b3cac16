"""A campaign step by step: on a page, as a sketch, and as an animation."""
