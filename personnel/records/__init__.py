"""What each person has done in a campaign, and across campaigns."""
