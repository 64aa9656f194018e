import sys

from curator_tui.cli import main

sys.exit(main())
