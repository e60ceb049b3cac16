"""What the players are told and reminded of as the stages go by."""
