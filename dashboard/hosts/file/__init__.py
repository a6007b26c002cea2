"""A picture as one HTML file, which needs no server and no network."""
