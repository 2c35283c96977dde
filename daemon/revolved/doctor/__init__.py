"""Checks each thing that revolved depends on, and says how to mend what is wrong."""
