"""Asks a language model, when the person has chosen one. `ask.ask` is the only way in."""
