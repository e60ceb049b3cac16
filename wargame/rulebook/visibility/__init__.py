"""What each side may know. `secrets` is the way in."""
