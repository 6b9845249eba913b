"""R's values."""
