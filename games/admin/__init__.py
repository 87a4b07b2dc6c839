"""What admin's pages are built from. Pages only read; each change is an operation."""
