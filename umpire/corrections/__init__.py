"""Putting a campaign right: editing its situation, and rolling it back."""
