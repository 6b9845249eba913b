"""The only code that talks to R."""
