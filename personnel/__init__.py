"""Players' service records and medals."""
