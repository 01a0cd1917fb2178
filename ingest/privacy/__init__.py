"""The ways in which `ingest.public` keeps words, names and numbers from players."""
