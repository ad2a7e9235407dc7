"""A loader per kind of input, storing what the readers return."""
