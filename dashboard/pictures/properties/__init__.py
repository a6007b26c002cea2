"""The cells of Properties, and the comparison that breaks in a counterexample."""
