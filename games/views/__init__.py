"""Pages and form posts. They parse, call a service or a query, and render."""
