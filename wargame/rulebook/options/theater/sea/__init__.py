"""The war at sea (NV). `option.py` puts the parts together."""
