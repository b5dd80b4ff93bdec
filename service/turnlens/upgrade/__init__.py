"""All that turnlens knows of its earlier releases, apart from the migrations."""
