"""The value types, the migrations and all SQL."""
