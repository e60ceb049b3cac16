"""Order sheets: drafting, checking and submitting them, and planning together."""
