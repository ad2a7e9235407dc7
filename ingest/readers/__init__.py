"""A reader per file format. Readers know nothing of the database."""
