"""Notices: findings and summaries posted back to the chat."""
