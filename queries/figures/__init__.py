"""Charts and the report, drawn from the views alone."""
