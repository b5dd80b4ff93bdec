"""Run the GraphQL operations that reports are made of, for any front end."""
