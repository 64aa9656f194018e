"""A preview names all that its decision does."""

from curator_tui.review.plans import decisions
from curator_tui.review.queue.keyword_hits import hits_of
from tests.helpers import card_of, open_run, promote, suggest, write


def test_a_keywords_hits_include_a_hyphenated_spelling(root):
    suggest(root, ("Use a web-hook for payout status", "Polling PayoutService is slow."))
    assert [hit.by_us for hit in hits_of(["webhook"], open_run(root), "")] == [True]


def test_a_merge_names_the_paths_that_it_adds(root):
    paths = ("src/rpc/server.py", "src/rpc/client.py")
    for path in paths:
        write(root / path, "")
    suggest(root, *((f"Never call print in `{path}`", "") for path in paths))
    promote(root, "server.py")
    run = open_run(root)
    plan = decisions.merge(card_of(run, "client.py"), run.memory.local_docs[0])
    assert plan.consequences[0].endswith("will also apply to src/rpc/client.py.")
