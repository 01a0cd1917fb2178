"""Every release leaves a database in fixtures/releases, which every later release must open."""
