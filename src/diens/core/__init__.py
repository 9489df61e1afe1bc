"""Plumbing that every room uses: files, tables, spelling, clusters, and versions of code."""
