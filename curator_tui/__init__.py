"""Review what coding agents want to remember, one screen at a time."""

import sys

from curator_tui.released_names import MovedModules

sys.meta_path.append(MovedModules())

__version__ = "0.1.0"
