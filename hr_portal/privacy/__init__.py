"""HR's pages for a person's rights and for retention: the leaving date, a copy of their data, and erasure."""
