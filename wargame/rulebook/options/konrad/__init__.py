"""The options from the Operation Konrad campaign rules."""
