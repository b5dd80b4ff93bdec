"""Join a log with its stored copy, so that importing it again loses nothing.

A log can lack what the store has: it may be an older or damaged copy, a subagent's file may be gone, or the agent may
have deleted the turns that a person took back.
"""
