"""The formats that model providers use for messages. Agents often log them as they were sent."""
