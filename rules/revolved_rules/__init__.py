"""Judgement, as pure functions: values in, values out; no disk, clock or database."""
