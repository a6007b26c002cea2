"""What an address can say: the kinds of value, the settings that hold them, and the dataset that they name."""
