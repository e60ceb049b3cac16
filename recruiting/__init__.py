"""Filling the roster: invitations, applications and catching up."""
