"""A room in which phones answer a lesson's questions, on plain routes beside the pages."""
