"""The one way to write: the transaction, its journal records and the summary."""
