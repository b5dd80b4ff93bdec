"""Log files in, transcripts out. Nothing here knows of the store."""
