"""The groups of keys from which scenario files and turn files are both made."""
