"""The short guide through a new commander's first order."""
