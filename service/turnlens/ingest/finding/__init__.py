"""Find the sessions in folders, zips and uploads."""
