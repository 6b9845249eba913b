"""R source text: tokens, syntax trees, and trees back to text."""
