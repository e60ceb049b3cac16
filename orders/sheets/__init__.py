"""Order sheets: drafting, checking and submitting them."""
