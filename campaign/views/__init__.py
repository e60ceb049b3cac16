"""The pages of a campaign that belong to no one stage of the week."""
