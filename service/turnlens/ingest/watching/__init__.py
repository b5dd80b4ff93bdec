"""Keep importing as logs grow."""
