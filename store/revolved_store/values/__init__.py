"""Plain values that every layer shares. Nothing here touches the database."""
