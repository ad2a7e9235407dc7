"""Simulated prediction rounds, written as the files that a real round would have."""
