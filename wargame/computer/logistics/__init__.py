"""What the computer does with its points, its engineers and its HQs."""
