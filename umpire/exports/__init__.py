"""What can be downloaded: spreadsheets, a campaign's archive and the site's backup."""
