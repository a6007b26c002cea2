"""A dataset's rows, with what the model says of each."""
