"""The database: models, migrations, the writer, content, search and reads. All SQL is here."""
