"""Handling untrusted text: decoding, limits, masking, and the syntaxes we read and write."""
