"""Wars of loose pieces, which the computer plans piece by piece and not stack by stack."""
