"""A room's answers as masses, and their combination."""
