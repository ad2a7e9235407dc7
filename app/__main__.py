"""`python -m caspdb`."""

from caspdb.cli import main

main()
