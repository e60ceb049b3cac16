"""Opening and resolving stages, and moving their deadlines."""
