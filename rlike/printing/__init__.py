"""R's number formats and print layouts, as strings."""
