"""R source to Python source."""
