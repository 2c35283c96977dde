"""What is written, and only after approval."""
