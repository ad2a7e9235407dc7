"""A module per measure: arrays in, numbers out."""
