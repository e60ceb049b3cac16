"""One benchmark to a module. Its `measure()` yields figures, each beside its target."""
