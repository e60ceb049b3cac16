"""Whole campaigns with every battle auto-resolved, and the figures of many of them."""
