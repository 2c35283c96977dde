"""What is read: transcripts, the vault, repositories and instruction files."""
