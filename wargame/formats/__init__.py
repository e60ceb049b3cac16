"""Files: turn files, scenario files, the shipped scenarios, and what a campaign stores."""
