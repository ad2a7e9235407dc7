"""Turning users' files into rows: readers, residue mapping and loaders."""
