"""Make the sums that are stored with a session: for its cells, and in them for each subject and each tool."""
