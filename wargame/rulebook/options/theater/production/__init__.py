"""Production: income, new and rebuilt units, upgrades and strategic bombing (Clash of Steel)."""
