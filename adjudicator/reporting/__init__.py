"""Words a replayed and graded fight for its report."""
