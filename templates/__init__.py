"""The body of each type of doc; shipped as `curator_tui.templates`."""
