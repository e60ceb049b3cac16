"""A battle: postures, the forces that players field, their reports, and the resolvers."""
