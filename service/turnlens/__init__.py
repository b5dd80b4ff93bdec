"""A profiler for coding-agent sessions."""
