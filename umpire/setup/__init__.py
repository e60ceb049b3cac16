"""The wizard that makes a campaign, and beginning one."""
