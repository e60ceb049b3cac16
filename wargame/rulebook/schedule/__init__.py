"""The week: its deadlines, periods of notice, picks and no-shows (W), and turn files (TF)."""
