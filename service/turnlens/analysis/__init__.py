"""Transcript in, session graph out: turns, executions, bridges, skills, context and cost. No files, no database."""
