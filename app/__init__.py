"""A database for assessing protein structure prediction."""
