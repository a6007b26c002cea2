"""The students of the MDRL paper's worked example."""
