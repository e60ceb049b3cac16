"""What is made of events for people to read: sentences, honors and trails."""
