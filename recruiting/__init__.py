"""Getting people in and back in: invitations, applications, reset links and the site's people."""
