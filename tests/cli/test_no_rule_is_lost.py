"""A rule leaves an agent's file only because a person retired it, and then it does leave."""

import shutil
from dataclasses import replace
from functools import partial

import pytest

from curator_tui.errors import CurateError
from curator_tui.review.plans import decisions, doc_decisions, undoing
from curator_tui.review.upkeep.cards import stale_docs
from curator_tui.stores.doc_edits import as_draft
from tests.helpers import (
    ALSO_GOOD,
    GOOD,
    card_of,
    commit_all,
    doc,
    git,
    journal_text,
    open_run,
    promote,
    reformat,
    replace_in,
    suggest,
    tree,
    write,
)


@pytest.fixture
def project(root, curate):
    git(root, "init", "-q", "-b", "main")
    suggest(root, GOOD, ALSO_GOOD)
    promote(root, GOOD[0])
    promote(root, ALSO_GOOD[0])
    curate(root, "publish", "agents", "claude-rules")
    return root


def loaded(root):
    """What each published file says."""
    paths = [root / "AGENTS.md", *root.glob(".claude/rules/*")]
    return [" ".join(path.read_text().split()) for path in paths]


def holds(root, words):
    return [words in text for text in loaded(root)]


def decide(root, action, doc_id, *arguments):
    run = open_run(root)
    plan = action(run.memory, run.memory.store.by_id[doc_id], *arguments)
    run.apply(plan)
    return plan


def undo(root):
    run = open_run(root)
    run.apply(undoing.undo(run))


def edit(root, doc_id, **fields):
    draft = as_draft(open_run(root).memory.store.by_id[doc_id])
    decide(root, doc_decisions.edit, doc_id, replace(draft, **fields))


def test_formatting_is_no_change(project, curate):
    for path in (doc(project, "ADR-001"), project / "AGENTS.md", *project.glob(".claude/rules/*")):
        reformat(path)
    before = tree(project)
    assert curate(project, "publish", "--check").status == 0
    assert curate(project, "publish").out.endswith(
        "\nUp to date: 2 rules to agents, claude-rules.\n"
    )
    assert tree(project) == before


@pytest.mark.parametrize(
    ("old", "new"), [("Never retry", "Always retry"), ("status: active", "status: rejected")]
)
def test_a_doc_changed_by_hand_keeps_its_approved_line_until_adopted(project, curate, old, new):
    replace_in(doc(project, "ADR-001"), old, new)
    write(project / "AGENTS.md", "")
    assert "as it was (changed by hand after approval): ADR-001" in curate(project, "publish").out
    assert holds(project, GOOD[0]) == [True, True]
    plan = decide(project, doc_decisions.adopt, "ADR-001")
    assert plan.consequences[0].startswith("It was approved as")
    curate(project, "publish")
    assert holds(project, GOOD[0]) == [False, False]


@pytest.mark.parametrize("side", ["ours", "theirs"])
def test_either_side_of_a_card_approved_on_two_branches_counts(root, curate, side, days_later):
    git(root, "init", "-q", "-b", "main")
    suggest(root, GOOD)
    commit_all(root)
    git(root, "clone", "-q", root, root.parent / "other")
    for checkout in (root, root.parent / "other"):
        promote(checkout, GOOD[0])
        commit_all(checkout)
        days_later(1)
    git(root, "pull", "-q", "--no-rebase", "--no-edit", "-X", side, root.parent / "other")
    assert "Published 1 rule." in curate(root, "publish", "agents").out
    with pytest.raises(CurateError, match="tester approved ADR-001 too"):
        undo(root)


def test_a_clean_merge_of_two_approved_edits_is_approved(project, curate):
    commit_all(project)
    for branch, fields in (("one", {"title": "Key payouts"}), ("other", {"summary": "Send it."})):
        git(project, "checkout", "-q", "-b", branch, "main")
        edit(project, "ADR-001", **fields)
        commit_all(project)
    git(project, "merge", "-q", "one", "-m", "Merge")
    assert "by hand" not in curate(project, "publish").out
    assert holds(project, "Key payouts. Send it.") == [True, True]


def test_a_rule_that_one_branch_edited_and_another_then_retracted_leaves(project, curate):
    commit_all(project)
    git(project, "branch", "other")
    edit(project, "ADR-001", title="Key payouts")
    curate(project, "publish")
    commit_all(project)
    git(project, "checkout", "-q", "other")
    decide(project, doc_decisions.retract, "ADR-001")
    commit_all(project)
    git(project, "checkout", "-q", "main")
    git(project, "merge", "-q", "-Xours", "other", "-m", "Merge")
    assert "by hand" not in curate(project, "publish").out
    assert holds(project, "ADR-001") == [False, False]


def test_an_outdated_version_is_no_longer_approved(project, curate):
    first = doc(project, "ADR-001").read_bytes()
    edit(project, "ADR-001", title="Key payouts", summary="Send it.")
    write(doc(project, "ADR-001"), first)
    assert "changed by hand" in curate(project, "publish").out
    assert holds(project, "Key payouts") == [True, True]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda root: shutil.rmtree(root / ".devt/memory"), "is not there"),
        (lambda root: doc(root, "ADR-001").unlink(), "is not there"),
        (lambda root: write(doc(root, "ADR-001"), "No frontmatter."), "cannot be read"),
    ],
)
def test_a_line_that_cannot_be_accounted_for_stops_publishing(project, curate, damage, cause):
    damage(project)
    before = tree(project)
    refused = curate(project, "publish", "agents", "claude-rules")
    assert (refused.status, "ADR-001" in refused.err, cause in refused.err) == (1, True, True)
    assert tree(project) == before


def test_without_the_journal_the_lines_stay(project, curate):
    shutil.rmtree(project / ".devt/memory/_curation")
    assert curate(project, "publish", "agents", "claude-rules").status == 0
    assert holds(project, GOOD[0]) == [True, True]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("rules\n\n", "rules\n\n- Feed the parrot.\n"),
        ("rules\n\n", "rules\n\nFeed the parrot.\n\n"),
        (" ([ADR-001]", " Feed the parrot. ([ADR-001]"),
    ],
)
def test_what_a_person_wrote_among_the_rules_is_kept_and_named(project, curate, old, new):
    for path in (project / "AGENTS.md", project / ".claude/rules/curate-project.md"):
        replace_in(path, old, new)
    assert "Feed the parrot." in curate(project, "publish").out
    assert "Feed the parrot." in loaded(project)[0].partition("curate:end")[2]
    assert curate(project, "publish", "--check").status == 0
    for doc_id in ("ADR-001", "ADR-002"):
        decide(project, doc_decisions.retract, doc_id)
    assert holds(project, "Feed the parrot.")[0]


def test_retracting_takes_the_line_out_and_undoing_that_puts_it_back(project):
    before = loaded(project)
    plan = decide(project, doc_decisions.retract, "ADR-001")
    assert "The line of ADR-001 leaves AGENTS.md" in plan.consequences[-1]
    assert (holds(project, GOOD[0]), holds(project, ALSO_GOOD[0])) == ([False] * 2, [True] * 2)
    undo(project)
    assert loaded(project) == before


def test_undoing_a_promotion_takes_its_line_out(project, curate):
    undo(project)
    assert (holds(project, GOOD[0]), holds(project, ALSO_GOOD[0])) == ([True] * 2, [False] * 2)
    assert curate(project, "publish", "--check").status == 0


def test_superseding_takes_the_old_line_out(project):
    suggest(project, ("Queue each failed payout for a person", "Retries paid twice in May."))
    run = open_run(project)
    run.apply(decisions.promote(card_of(run, "Queue"), "active", run.memory.store.by_id["ADR-001"]))
    assert holds(project, GOOD[0]) == [False, False]


def test_a_renumbered_doc_keeps_its_line(project, curate):
    memory = open_run(project).memory
    [notice] = doc_decisions.renumber(memory, memory.store.by_id["ADR-001"], []).consequences
    assert "until you publish again" in notice
    decide(project, doc_decisions.renumber, "ADR-001", [])
    assert curate(project, "publish").status == 0
    assert (holds(project, "[ADR-003]"), holds(project, "[ADR-001]")) == ([True] * 2, [False] * 2)


@pytest.mark.parametrize(
    ("summary", "published"),
    [
        ("Import @acme/ui-* only here.", "Import `@acme/ui-*` only here."),
        ("A ` comes before @notes.md here.", "A \\` comes before `@notes.md` here."),
        ("A `@notes.md here.", "A \\` `@notes.md` here."),
        ("Keep ``a ` @b`` and mail a@b.c.", "Keep ``a ` @b`` and mail a@b.c."),
    ],
)
def test_an_at_sign_is_whole_and_inert(project, curate, summary, published):
    edit(project, "ADR-001", summary=summary)
    curate(project, "publish")
    assert holds(project, published) == [True, True]


@pytest.mark.parametrize(
    "command",
    [
        "mysql -u app -pS3cretXq7",
        "mysqldump -h db --user app -p'S3cretXq7 too' shop",
        "sshpass -p S3cretXq7 ssh -p 2222 host",
        "docker login -u app -p S3cretXq7",
        "redis-cli -h cache -a S3cretXq7",
    ],
)
def test_a_password_in_a_command_is_written_nowhere(root, curate, command):
    suggest(root, (f"Always connect with `{command}` from CI", "The socket refuses our user."))
    promote(root, "Always connect")
    curate(root, "publish", "agents")
    assert "[masked credential]" in (root / "AGENTS.md").read_text()
    holders = [name for name, data in tree(root).items() if b"s3cretxq7" in data.lower()]
    assert holders == [".devt/memory/_suggestions.md"]


def test_check_passes_in_an_autocrlf_clone(project, curate, tmp_path):
    (project / ".devt/memory/_suggestions.md").unlink()
    commit_all(project)
    git(tmp_path, "clone", "-q", "-c", "core.autocrlf=true", project, "clone")
    clone = tmp_path / "clone"
    assert b"\r\n" in doc(clone, "ADR-001").read_bytes()
    assert curate(clone, "check").status == curate(clone, "publish", "--check").status == 0
    write(clone / ".devt/config.json", "{}")
    assert "devt cannot read it" in curate(clone, "check").out


@pytest.mark.parametrize(
    "name",
    [
        "LESSONS.md",
        "AGENTS.md",
        ".devt/memory/decisions/ADR-001-*",
        ".devt/memory/_curation/*",
        ".shaktra/memory/principles.yml",
    ],
)
def test_conflict_markers_are_an_error_wherever_they_stand(project, curate, name):
    path = next(project.glob(name), None) or write(project / name, "")
    write(path, f"{path.read_text()}<<<<<<< HEAD\n=======\n>>>>>>> other\n")
    checked = curate(project, "check")
    assert (checked.status, "merge conflict" in checked.out) == (1, True)


def test_the_first_approval_makes_git_ignore_what_is_derived(project):
    untracked = git(project, "status", "--porcelain", "--untracked-files=all")
    assert ".devt/.gitignore" in untracked
    assert "index.db" not in untracked
    assert "curation-summary" not in untracked


def test_where_git_ignores_it_already_no_file_is_added(root):
    git(root, "init", "-q")
    write(root / ".gitignore", "*.db\n.devt/state/\n")
    suggest(root, GOOD)
    promote(root, GOOD[0])
    assert not (root / ".devt/.gitignore").exists()


def test_the_journal_lists_a_waiting_note_once_and_the_audit_in_every_run(root, curate):
    notes = [(f"Never open `port_{n}` from `job_{n}`", f"It hung {n} builds.") for n in range(30)]
    suggest(root, *notes)
    for number in range(3):
        run = open_run(root)
        run.apply(decisions.dismiss(card_of(run, f"`port_{number}`")))
    assert journal_text(root).count("\n") < 30 + 3 * 2 + 1
    runs = curate(root, "audit", "--json").json["runs"]
    assert [each["total"] for each in runs] == [28, 29, 30]


def test_an_escape_that_a_formatter_respells_is_no_edit_by_hand(root, curate):
    suggest(root, ("Never nest a <form> in a dialog", GOOD[1]))
    promote(root, "Never nest")
    curate(root, "publish", "agents")
    for old, new in (("`<form>`", "&lt;form>"), ("&lt;", "\\<")):
        replace_in(root / "AGENTS.md", old, new)
        assert curate(root, "publish", "--check").status == 0


def rename(root, doc_id):
    doc(root, doc_id).rename(doc(root, doc_id).with_name(f"{doc_id}-short.md"))


@pytest.mark.parametrize("is_reworded", [False, True])
def test_a_renamed_doc_takes_its_line_with_it_when_retracted(project, curate, is_reworded):
    rename(project, "ADR-001")
    if is_reworded:
        edit(project, "ADR-001", title="Send one key", summary="Send one key with each payout.")
    decide(project, doc_decisions.retract, "ADR-001")
    assert holds(project, "ADR-001") == [False, False]
    assert curate(project, "publish", "--check").status == 0


def test_a_renamed_and_reworded_doc_replaces_its_old_line(project, curate):
    rename(project, "ADR-001")
    edit(project, "ADR-001", title="Send one key", summary="Send one key with each payout.")
    assert curate(project, "publish").status == 0
    assert holds(project, "Send one key") == [True, True]
    assert holds(project, "Never retry") == [False, False]


def test_undoing_an_answer_on_a_renamed_doc_leaves_its_line(project, curate):
    rename(project, "ADR-001")
    curate(project, "publish")
    decide(project, doc_decisions.confirm, "ADR-001", ["old"])
    undo(project)
    assert holds(project, "ADR-001") == [True, True]


def test_a_decision_still_leads_to_its_doc_after_a_rename(project):
    rename(project, "ADR-001")
    memory = open_run(project).memory
    assert memory.doc_of(memory.history.decisions[0]).id == "ADR-001"


def test_what_was_kept_is_not_asked_again_after_a_rename(project):
    def concerns():
        memory = open_run(project).memory
        return [each.key for found in stale_docs(memory, memory.matcher).values() for each in found]

    edit(project, "ADR-001", affects_paths=("gone/**",))
    assert concerns() == ["path gone/**"]
    decide(project, doc_decisions.confirm, "ADR-001", concerns())
    rename(project, "ADR-001")
    assert concerns() == []


def test_a_kept_candidate_is_not_asked_about_at_once_after_a_rename(root, days_later):
    suggest(root, GOOD)
    promote(root, GOOD[0], "candidate")
    days_later(40)
    decide(root, doc_decisions.confirm, "ADR-001", ["candidate"])
    rename(root, "ADR-001")
    memory = open_run(root).memory
    assert stale_docs(memory, memory.matcher) == {}


def test_a_reworded_note_meets_its_doc_after_a_rename(root):
    notes = write(root / "lessons.md", "- Always round the tax per line with `TaxTable`.\n")
    promote(root, "TaxTable")
    [path] = (root / ".devt/memory").glob("*/*-001-*.md")
    path.rename(path.with_stem(f"{path.stem}-tax"))
    replace_in(notes, "per line", "per invoice")
    assert "line" in card_of(open_run(root), "TaxTable").to_compare[0].doubt


def test_undoing_a_published_edit_says_to_publish_again(project, curate):
    edit(project, "ADR-001", title="Send one key", summary="Send one key with each payout.")
    curate(project, "publish")
    assert "`curate publish` again" in undoing.undo(open_run(project)).consequences[0]


def test_another_doc_that_takes_a_deleted_ones_id_is_no_rename(project, curate):
    path = doc(project, "ADR-001")
    write(path.with_name("ADR-001-tabs.md"), "---\nid: ADR-001\ntitle: Tabs\nstatus: active\n---\n")
    path.unlink()
    assert "is not there" in curate(project, "publish").err


def test_targets_that_two_branches_added_are_both_kept(project, curate):
    commit_all(project)
    for branch, target in (("other", "cursor"), ("main", "copilot")):
        git(project, "checkout", "-q", *(["-b"] if branch == "other" else []), branch)
        curate(project, "publish", target)
        commit_all(project)
    git(project, "merge", "-q", "other", "-m", "Merge")
    curate(project, "publish", "--drop", "claude-rules")
    assert set(open_run(project).memory.history.targets) == {"agents", "cursor", "copilot"}


def test_a_dropped_target_stays_dropped_after_a_merge_until_it_is_named(project, curate):
    curate(project, "publish", "cursor")
    commit_all(project)
    for branch, arguments in (("other", ("--drop", "cursor")), ("main", ("gemini",))):
        git(project, "checkout", "-q", *(["-b"] if branch == "other" else []), branch)
        curate(project, "publish", *arguments)
        commit_all(project)
    git(project, "merge", "-q", "other", "-m", "Merge")
    assert "cursor" not in open_run(project).memory.history.targets
    curate(project, "publish", "cursor")
    assert {"cursor", "gemini"} <= set(open_run(project).memory.history.targets)


def test_a_target_is_remembered_before_it_has_a_rule(root, curate):
    curate(root, "publish", "agents")
    suggest(root, GOOD)
    promote(root, GOOD[0])
    curate(root, "publish")
    assert GOOD[0] in (root / "AGENTS.md").read_text()


def test_a_change_of_letter_case_is_published(project, curate):
    for name in ("Httpclient", "HTTPClient"):
        edit(project, "ADR-001", title=f"Reuse the {name}", summary=f"Reuse the {name}.")
        curate(project, "publish")
        assert holds(project, name) == [True, True]


def test_a_field_added_to_our_files_frontmatter_stays(project, curate):
    curate(project, "publish", "cursor")
    [path] = project.glob(".cursor/rules/*")
    replace_in(path, "alwaysApply: true", "description: Payments\nalwaysApply: true")
    decide(project, doc_decisions.retract, "ADR-001")
    assert curate(project, "publish", "--check").status == 0
    assert "description: Payments" in path.read_text()
    replace_in(path, "alwaysApply: true", "alwaysApply: false")
    assert curate(project, "publish", "--check").status == 1


def test_a_link_from_a_folder_to_agents_md_keeps_its_links_true(project, curate):
    (project / ".claude/CLAUDE.md").symlink_to("../AGENTS.md")
    curate(project, "publish", "agents", "claude-md")
    assert "](.devt/memory/" in (project / "AGENTS.md").read_text()


def test_a_link_to_itself_is_no_crash(root, curate):
    (root / ".claude").mkdir()
    (root / ".claude/CLAUDE.md").symlink_to("CLAUDE.md")
    assert "name where to publish" in curate(root, "publish").err


def test_a_doc_whose_line_could_not_be_found_again_is_not_adopted(project):
    replace_in(doc(project, "ADR-001"), "id: ADR-001", "id: ADR-001a")
    with pytest.raises(CurateError, match="no id such as"):
        decide(project, doc_decisions.adopt, "ADR-001A")


def test_superseding_by_a_candidate_says_that_it_does_not_bind_yet(root):
    suggest(root, GOOD, ALSO_GOOD)
    promote(root, GOOD[0])
    promote(root, ALSO_GOOD[0], "candidate")
    successor = open_run(root).memory.store.by_id["ADR-002"]
    plan = decide(root, doc_decisions.supersede, "ADR-001", successor)
    assert "only once you activate it" in plan.consequences[0]


def test_a_scope_added_to_our_files_frontmatter_is_out_of_date(project, curate):
    path = project / ".claude/rules/curate-project.md"
    write(path, f'---\npaths: ["docs/**"]\n---\n{path.read_text()}')
    assert curate(project, "publish", "--check").status == 1


def test_a_doc_renamed_and_retitled_by_hand_keeps_its_line_until_it_is_retracted(project, curate):
    rename(project, "ADR-001")
    replace_in(doc(project, "ADR-001"), f'title: "{GOOD[0]}"', 'title: "Send one key"')
    assert "changed by hand after approval" in curate(project, "publish").out
    assert holds(project, GOOD[0]) == [True, True]
    decide(project, doc_decisions.retract, "ADR-001")
    assert holds(project, "ADR-001") == [False, False]


def on_two_branches(root, ours, theirs):
    """Do one thing on main and then another on a branch, and merge with ours winning a conflict."""
    commit_all(root)
    git(root, "branch", "other")
    for branch, step in (("main", ours), ("other", theirs)):
        git(root, "checkout", "-q", branch)
        step()
        commit_all(root)
    git(root, "checkout", "-q", "main")
    git(root, "merge", "-q", "-Xours", "other", "-m", "Merge")


@pytest.mark.parametrize(
    "theirs",
    [{"summary": "Send a key, even in dev."}, {"domain": "bank", "confidence": "observed"}],
)
def test_the_wording_that_a_merge_discarded_does_not_come_back(project, curate, theirs):
    on_two_branches(
        project,
        lambda: edit(project, "ADR-001", summary="Send a key, except in dev."),
        lambda: edit(project, "ADR-001", **theirs),
    )
    write(doc(project, "ADR-001"), doc(project, "ADR-001").read_text() + "\nSee the runbook.\n")
    curate(project, "publish")
    assert holds(project, "except in dev") == [True, True]


@pytest.mark.parametrize("change", ["renumber", "edit"])
def test_a_retraction_holds_against_a_later_change_on_another_branch(project, curate, change):
    changes = {
        "renumber": lambda: decide(project, doc_decisions.renumber, "ADR-001", []),
        "edit": lambda: edit(project, "ADR-001", title="Key payouts"),
    }
    retract = partial(decide, project, doc_decisions.retract, "ADR-001")
    on_two_branches(project, retract, changes[change])
    curate(project, "publish")
    assert holds(project, "idempotency") == [False, False]
    assert "by hand" not in curate(project, "check").out


def test_a_note_that_one_branch_promoted_and_another_rejected_is_a_warning(root, curate):
    def reject():
        card = card_of(run := open_run(root), GOOD[0])
        run.apply(decisions.reject(card, replace(card.tombstone, title="Blind retries")))

    git(root, "init", "-q", "-b", "main")
    suggest(root, GOOD)
    on_two_branches(root, lambda: promote(root, GOOD[0]), reject)
    assert "decided twice, and also became REJ-001" in curate(root, "check").out


def test_two_successors_of_one_doc_are_a_warning(project, curate):
    suggest(project, ("Queue each failed payout for a person", "Retries paid twice in May."))
    promote(project, "Queue")

    def supersede_by(doc_id):
        successor = open_run(project).memory.store.by_id[doc_id]
        return lambda: decide(project, doc_decisions.supersede, "ADR-001", successor)

    on_two_branches(project, supersede_by("ADR-002"), supersede_by("ADR-003"))
    checked = curate(project, "check")
    assert (checked.status, "ADR-002 supersedes ADR-001 too" in checked.out) == (0, True)


def test_an_approved_doc_that_is_missing_is_a_warning_for_a_month(project, curate, days_later):
    rename(project, "ADR-002")
    assert "not here" not in curate(project, "check").out
    doc(project, "ADR-001").unlink()
    assert "tester approved this doc, but it is not here" in curate(project, "check").out
    days_later(31)
    assert "not here" not in curate(project, "check").out


def test_a_run_does_not_go_on_in_another_branch(root):
    git(root, "init", "-q", "-b", "main")
    suggest(root, GOOD, ALSO_GOOD)
    commit_all(root)
    git(root, "checkout", "-qb", "other")
    run = open_run(root)
    run.apply(decisions.promote(card_of(run, GOOD[0])))
    commit_all(root)
    git(root, "checkout", "-q", "main")
    with pytest.raises(CurateError, match="switch of branch"):
        run.apply(decisions.dismiss(card_of(run, ALSO_GOOD[0])))


def test_a_dropped_block_that_a_merge_brought_back_is_the_one_to_drop(root, curate):
    suggest(root, GOOD)
    promote(root, GOOD[0])
    curate(root, "publish", "agents")
    block = (root / "AGENTS.md").read_text()
    curate(root, "publish", "cursor", "--drop", "agents")
    write(root / "AGENTS.md", block)
    assert "`curate publish --drop agents`" in curate(root, "publish").out


@pytest.mark.parametrize(
    ("summary", "is_warned"),
    [(f"{GOOD[0]}, ever.", True), ("Queue a failed transfer for a person.", False)],
)
def test_two_docs_of_one_title_are_a_warning_if_they_say_much_the_same(
    project, curate, summary, is_warned
):
    edit(project, "ADR-001", title="Payouts", summary=f"{GOOD[0]}.")
    edit(project, "ADR-002", title="Payouts", summary=summary)
    assert ("It has the title of ADR-001" in curate(project, "check").out) is is_warned
