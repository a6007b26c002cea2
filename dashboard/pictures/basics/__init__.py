"""Two witnesses' masses, and what each rule makes of them."""
