"""What several pictures use, and their contract with a host."""
