"""Getting logs in, kept and judged."""
