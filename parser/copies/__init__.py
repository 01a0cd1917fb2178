"""Several copies of the same chat: lining them up, telling their differences, and reading them once."""
