"""Where memory lives. Each store reads its files, and renders changes without writing them."""
