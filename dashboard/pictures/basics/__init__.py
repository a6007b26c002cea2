"""Two sources' masses, and what each rule makes of them."""
