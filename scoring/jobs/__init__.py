"""Finding what is not yet scored, scoring it in batches and storing the results."""
