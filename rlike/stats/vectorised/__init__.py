"""What every distribution's functions do with their arguments: d, p and q in `formulas`, and r in `draws`."""
