"""The pages for joining a campaign, and for getting back into an account."""
