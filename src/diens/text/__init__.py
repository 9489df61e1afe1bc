"""Users' documents: their prose, its tokens, and the way back into the file."""
