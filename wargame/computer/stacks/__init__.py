"""How the computer merges and splits its stacks, before it plans their orders."""
