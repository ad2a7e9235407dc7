"""The command line: a module per command group, each only calling the Python API."""
