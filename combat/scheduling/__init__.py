"""When and where a battle is played, who takes its seats, and no-show claims."""
