"""Battles played as an exchange of turn files, with no meeting (TF)."""
