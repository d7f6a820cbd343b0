"""What lets other people open a private scene: packed tables and the store."""
