"""Messages to lines: whose words they are, and which names they put forward."""
