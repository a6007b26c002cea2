"""What every page has: its shell, settings, data source and sharing."""
