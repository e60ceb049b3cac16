"""The computer commander, and whole campaigns played without people."""
