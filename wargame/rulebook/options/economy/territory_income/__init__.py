"""Income from territory, industry, resources and the sea (TI)."""
