"""The stages. They meet only in the store."""
