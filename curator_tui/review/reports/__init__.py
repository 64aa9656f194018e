"""What only reads: the audit, the checks, the listing and the search."""
