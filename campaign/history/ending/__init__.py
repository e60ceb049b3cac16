"""The page of a finished campaign, and the history of the whole war."""
