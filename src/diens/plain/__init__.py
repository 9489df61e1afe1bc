"""Plain text: its tokens and their places in it, and the files that hold it."""
