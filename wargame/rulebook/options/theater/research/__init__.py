"""Research: ten points over eight fields (Clash of Steel)."""
