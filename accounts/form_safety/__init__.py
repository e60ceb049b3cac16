"""What keeps a post from doing more than its user meant: old pages and double clicks."""
