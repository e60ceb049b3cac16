"""What a table's words mean in the scenario, and what to suggest for those it lacks."""
