"""The versioned SQL views, their catalogue, export and figures."""
