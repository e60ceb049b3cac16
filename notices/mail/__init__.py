"""Mail: composing and sending it, and who wants which."""
