"""Work out what each call was sent."""
