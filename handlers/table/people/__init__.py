"""Who is at the table: joining, leaving, names, languages and results."""
