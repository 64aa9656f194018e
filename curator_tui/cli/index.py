"""`index`. It needs only the docs, and so loads nothing else."""

from argparse import Namespace

from curator_tui import clock
from curator_tui.cli.output import say, warn, warn_of
from curator_tui.project import open_project
from curator_tui.stores import index
from curator_tui.stores.docs import DocStore
from curator_tui.text.visible import counted


def index_command(arguments: Namespace) -> int:
    project = open_project(arguments.start)
    project.require_memory()
    store = DocStore(project)
    indexed = index.rebuild(project, store, clock.stamp())
    say(f"Indexed {counted(len(indexed), 'doc')} in {project.label(project.index_path)}.")
    warn_of([*project.problems, *store.problems])
    if skipped := len(store.by_id) - len(indexed):
        warn(f"Left out {counted(skipped, 'doc')} that devt would refuse; see `curate check`.")
    return 0
