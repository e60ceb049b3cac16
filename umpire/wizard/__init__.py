"""The wizard that makes a campaign."""
