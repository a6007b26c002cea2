"""What each column of a table is for, and the numbers, classes or labels that it holds."""
