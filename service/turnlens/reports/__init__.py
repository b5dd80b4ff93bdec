"""Runs the GraphQL operations of each report, and turns their answers into tables and notes for any front end."""
