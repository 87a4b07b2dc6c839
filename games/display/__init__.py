"""Turns a table into words and HTML, for pages and sockets alike."""
