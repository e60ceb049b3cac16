"""The optional rules that the attachments and properties of a game become."""
