"""What is kept: the tables, their migrations and the queries on them."""
