"""The tactical game in which each battle is played, and the missions that are written for it."""
