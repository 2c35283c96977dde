"""Tells the person about new proposals, on their desktop."""
