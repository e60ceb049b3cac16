"""What is wrong with a draft, what is left to do, and the balance test."""
