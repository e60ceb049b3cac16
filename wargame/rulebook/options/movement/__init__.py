"""Options that change how units move and stack."""
