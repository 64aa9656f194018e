import sys

from curator_tui.cli import entry_point

sys.exit(entry_point())
