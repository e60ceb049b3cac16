"""The optional rules, each in one module or folder. `catalog` lists them."""
