"""Relays: they watch a chat that cannot call a webhook, and forward what is said."""
