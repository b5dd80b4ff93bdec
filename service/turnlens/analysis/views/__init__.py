"""Work on stored records that is done when they are read."""
