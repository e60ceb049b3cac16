"""Telling people things: in their inbox, by mail and on Discord. It takes finished text."""
