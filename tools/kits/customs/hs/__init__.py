"""Finds the subheadings of the Harmonized System that fit a description of goods."""
