"""Measuring files directly, with no database."""
