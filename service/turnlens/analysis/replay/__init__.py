"""Work out what a session would have cost under some changes. docs/what-if.md gives the method."""
