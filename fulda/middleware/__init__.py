"""What every request and response passes through. `fulda.settings` has their order."""
