"""What the parts share: the tables, the layout of coordinates, and the means to write them."""
