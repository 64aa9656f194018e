"""The optional judge: the user's own model, which advises and drafts, and approves nothing."""
