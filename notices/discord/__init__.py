"""Posting to Discord's webhooks."""
