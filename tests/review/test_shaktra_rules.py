import re
import shutil

import pytest
import yaml

from curator_tui.errors import CurateError, StalePlanError
from curator_tui.review.plans import decisions, doc_decisions, finishing
from curator_tui.review.reports.coverage import differs_from_entry
from curator_tui.triage.shaktra.entry_drafts import field_error
from tests.helpers import GOOD, card_of, entries, memory_files, open_run, promote, replace_in, write


@pytest.fixture
def project(sample):
    return sample("shaktra-confidence")


def effects(listed, ref):
    return [tuple(effect.values()) for effect in listed.candidate(ref)["effects"]]


def test_the_list_shows_each_route(project, curate):
    listed = curate(project, "list", "--json")
    assert [each["draft"] is None for each in listed.json["candidates"][:5]] == [True] * 4 + [False]
    assert effects(listed, "ST-010/OB-001") == [
        ("PR-007", "create", 0.6),
        ("PR-003", "archive", 0.28),
    ]
    assert effects(listed, "ST-010/OB-005") == [
        ("PR-002", "contradict", 0.16),
        ("PR-002", "archive", 0.16),
    ]
    states = [listed.candidate(ref)["state"] for ref in ("OB-008", "OB-009", "ST-007/OB-001")]
    assert states == ["filtered", "waiting", "decided"]
    assert len(listed.candidate("ST-010/OB-003")["quotes"]) == 2


def test_every_number_comes_from_the_settings(project, curate):
    numbers = (
        "confidence_start: 0.5, confidence_reinforce: 0.1, confidence_weaken: 0.2,"
        " confidence_contradict: 0.05, confidence_archive: 0.1,"
        " max_principles: 9, max_procedures: 0"
    )
    settings = f"memory: {{{numbers}}}\nincident: {{incident_confidence_multiplier: 1.2}}\n"
    write(project / ".shaktra/settings.yml", settings)
    listed = curate(project, "list", "--json")
    assert effects(listed, "ST-010/OB-001") == [("PR-007", "create", 0.5)]
    assert effects(listed, "ST-010/OB-002") == [("PR-001", "reinforce", 0.86)]
    assert effects(listed, "ST-010/OB-004") == [
        ("PC-001", "create", 0.5),
        ("PC-001", "archive", 0.5),
    ]
    assert effects(listed, "ST-010/OB-005") == [("PR-002", "contradict", 0.31)]
    assert effects(listed, "ST-010/OB-006") == [
        ("PR-003", "weaken", 0.08),
        ("PR-003", "archive", 0.08),
    ]
    assert effects(listed, "BUG-031") == [("AP-001", "create", 0.6)]


def test_the_rest_is_worked_out_again_after_each_approval(project, curate):
    run = open_run(project)
    run.apply(decisions.promote(card_of(run, "ST-010/OB-001")))
    listed = curate(project, "list", "--json")
    assert listed.candidate("ST-010/OB-006")["reason"] == "it checks PR-003, which is archived"
    assert effects(listed, "ST-010/OB-010") == [
        ("PR-008", "create", 0.6),
        ("PR-002", "archive", 0.36),
    ]


@pytest.mark.parametrize("end", [b"\n", b"\r\n"])
def test_only_the_meant_bytes_change(project, end):
    path = project / ".shaktra/memory/principles.yml"
    before = write(path, path.read_bytes().replace(b"\n", end)).read_bytes()
    run = open_run(project)
    run.apply(decisions.promote(card_of(run, "ST-010/OB-002")))
    expected = before.replace(b"0.76", b"0.84").replace(b"count: 3", b"count: 4")
    assert path.read_bytes() == expected.replace(b"2026-09-14", b"2026-12-18")


def test_captured_notes_get_a_doc_and_leave_confidence_alone(project):
    replace_in(project / ".shaktra/stories/ST-010/handoff.yml", "captured: false", "captured: true")
    before = entries(project, "principles")
    assert [c.lead.ref for c in open_run(project).queue] == ["BUG-031/OB-001"]
    run = open_run(project, captured=True)
    assert not [each for each in run.queue if each.lead.is_check]
    plan = decisions.promote(card_of(run, "ST-010/OB-002"))
    run.apply(plan)
    assert [change.path.suffix for change in plan.changes] == [".md"]
    assert entries(project, "principles") == before


def test_a_later_note_in_a_story_that_we_captured_is_new(project, curate):
    run = open_run(project)
    run.apply(finishing.finish(run))
    note = "Always sign manifests with ManifestSigner, because 3 depots refused unsigned ones."
    write(project / ".shaktra/stories/ST-011/.observations.yml", f"- text: {note}\n")
    assert "captured: true" in (project / ".shaktra/stories/ST-011/handoff.yml").read_text()
    assert curate(project, "list", "--json").candidate("ManifestSigner")["state"] == "queued"


def test_the_same_words_in_another_story_are_new_evidence(project):
    check = "- text: Exact again.\n  type: consistency-check\n"
    check += "  principle_id: PR-006\n  relationship: reinforce\n"
    for story in ("ST-011", "ST-012"):
        write(project / f".shaktra/stories/{story}/.observations.yml", check * 2)
    for story in ("ST-011", "ST-012"):
        run = open_run(project)
        run.apply(decisions.promote(card_of(run, f"{story} Exact again")))
    assert entries(project, "principles")["PR-006"]["confidence"] == 0.76
    assert not [each for each in open_run(project).queue if "Exact again" in each.lead.text]


def test_overlapping_entries_are_offered_for_merging(project):
    path = project / ".shaktra/memory/principles.yml"
    twin = re.search(r"  - id: PR-006.*", path.read_text(), re.DOTALL)[0]
    write(path, path.read_text() + twin.replace("PR-006", "PR-009").replace("0.6", "0.7"))
    run = open_run(project)
    run.apply(decisions.promote(card_of(run, "PR-009")))
    after = entries(project, "principles")
    assert (after["PR-009"]["confidence"], after["PR-009"]["source_count"]) == (0.7, 2)
    assert after["PR-006"]["status"] == "archived"


def test_a_store_that_cannot_be_parsed_is_never_overwritten(project, curate):
    broken = write(project / ".shaktra/memory/principles.yml", "principles:\n  - id: [PR-001\n")
    listed = curate(project, "list", "--json")
    assert [each["path"] for each in listed.json["problems"]] == [".shaktra/memory/principles.yml"]
    assert listed.candidate("ST-010/OB-001")["state"] == "waiting"
    run = open_run(project)
    run.apply(decisions.promote(card_of(run, "BUG-031")))
    assert finishing.finish(run).changes == ()
    assert broken.read_text() == "principles:\n  - id: [PR-001\n"


def test_a_story_with_a_problem_or_an_unread_note_is_not_marked(project):
    path = project / ".shaktra/stories/ST-011/.observations.yml"
    run, before = open_run(project), memory_files(project)
    assert finishing.finish(run).record.stories == ("ST-011",)
    for text in ("- id: OB-001\n", "- text: Written during the review.\n"):
        write(path, text)
        assert finishing.finish(run).changes == ()
    assert memory_files(project).keys() == before.keys()


@pytest.mark.parametrize("text", ["[]\n", "---\n- text: All 9 tests passed.\n", "observations:\n"])
def test_an_incident_is_marked_whatever_its_layout(project, text):
    path = write(project / ".shaktra/incidents/BUG-031/.observations.yml", text)
    run = open_run(project)
    run.apply(finishing.finish(run))
    assert yaml.safe_load(path.read_text()).keys() == {"observations", "memory_captured"}


def test_a_flag_that_is_no_key_is_reported_and_left_alone(project):
    text = "observations:\n- text: All 9 tests passed.\nmemory_captured:false\n"
    path = write(project / ".shaktra/incidents/BUG-031/.observations.yml", text)
    run = open_run(project)
    plan = finishing.finish(run)
    run.apply(plan)
    assert any("BUG-031 is not marked" in each for each in plan.consequences)
    assert path.read_text() == text


def test_a_note_that_arrives_after_the_preview_stops_the_marking(project):
    run = open_run(project)
    plan = finishing.finish(run)
    write(project / ".shaktra/stories/ST-011/.observations.yml", "- text: Just in.\n")
    with pytest.raises(StalePlanError):
        run.apply(plan)


def test_a_captured_story_stays_captured_when_named_or_when_its_handoff_is_broken(project, curate):
    story = project / ".shaktra/stories/ST-007"
    named = curate(project, "list", "--json", story / ".observations.yml")
    replace_in(story / "handoff.yml", "tier: medium", "tier: [")
    for listed in (named, curate(project, "list", "--json")):
        assert listed.candidate("ST-007/OB-001")["state"] == "decided"


def test_a_deferred_check_is_still_a_check_without_its_source(project, curate, days_later):
    run = open_run(project)
    run.apply(decisions.defer(card_of(run, "ST-010/OB-005")))
    write(project / ".shaktra/stories/ST-010/.observations.yml", "")
    shutil.rmtree(run.project.state_dir)
    days_later(7)
    assert effects(curate(project, "list", "--json"), "OB-005")[0] == ("PR-002", "contradict", 0.16)


def test_an_observation_and_its_opposite_make_no_procedure(project, curate):
    path = project / ".shaktra/stories/ST-009/.observations.yml"
    replace_in(path, "Book the carrier sandbox", "Never book the carrier sandbox")
    assert curate(project, "list", "--json").candidate("ST-010/OB-004")["state"] == "waiting"


def test_an_id_that_two_entries_share_is_reported_and_left_alone(project, curate):
    replace_in(project / ".shaktra/memory/principles.yml", "PR-006", "PR-004")
    assert "PR-004 is used twice" in curate(project, "list").err
    with pytest.raises(CurateError, match="2 entries have the id PR-004"):
        decisions.promote(card_of(open_run(project), "ST-010/OB-007"))


def test_a_renamed_doc_is_still_paired_with_its_entry(project):
    path = promote(project, "ST-010/OB-001")
    path.rename(path.with_name("short.md"))
    run = open_run(project)
    assert "PR-007" not in [each.id for each in run.memory.browsable]
    run.apply(doc_decisions.retract(run.memory, run.memory.local_docs[0]))
    assert entries(project, "principles")["PR-007"]["status"] == "archived"


@pytest.mark.parametrize("key", ["lessons", "lessons_learned"])
def test_an_archived_lesson_keeps_every_word(sample, key):
    project = sample("shaktra-lessons")
    lesson = (
        "  - id: LS-001\n    insight: Pin the driver\n    action: Reopen issue #12 first\n"
        "    evidence:\n      - story: ST-001\n        note: lost two days\n"
    )
    lessons = write(project / ".shaktra/memory/lessons.yml", f"{key}:\n{lesson}")
    run = open_run(project)
    run.apply(doc_decisions.retract(run.memory, run.memory.entries.get("LS-001").as_doc()))
    assert lesson in lessons.with_name("lessons-archive.yml").read_text()
    assert lessons.read_text() == f"{key}: []\n"


def observe(root, place, text, kind="discovery", **fields):
    observation = {"id": "OB-001", "type": kind, "text": text, "tags": ["orders"], **fields}
    path = root / f".shaktra/{place}/.observations.yml"
    write(path, yaml.safe_dump({"observations": [observation]}))


@pytest.mark.parametrize(
    ("text", "approach", "mode", "advice"),
    [
        (
            "Verify backups with a weekly restore; the last one was corrupt.",
            "Not following this: Verify backups with a weekly restore.",
            "The last one was corrupt.",
            "Verify backups with a weekly restore.",
        ),
        (
            "Altering a table at noon blocked checkout. Always set a lock timeout in migrations.",
            "Altering a table at noon",
            "It blocked checkout.",
            "Always set a lock timeout in migrations.",
        ),
        (
            "Cache keys without the tenant id leaked invoices; every key has to name its tenant.",
            "Cache keys without the tenant id",
            "It leaked invoices.",
            "Every key has to name its tenant.",
        ),
        (
            "Caching rates in e.g. Redis caused wrong totals.",
            "Caching rates in e.g. Redis",
            "It caused wrong totals.",
            "Avoid this: Caching rates in e.g. Redis",
        ),
        (
            "Repository tests mock the session, which hid a missing constraint.",
            "Repository tests mock the session",
            "It hid a missing constraint.",
            "Avoid this: Repository tests mock the session",
        ),
    ],
)
def test_an_incidents_order_is_the_advice_and_not_the_failure(root, text, approach, mode, advice):
    observe(root, "incidents/BUG-1", text, "incident-learning", importance=9)
    promote(root, text)
    entry = entries(root, "anti-patterns")["AP-001"]
    written = [entry[key] for key in ("failed_approach", "failure_mode", "recommended_approach")]
    assert written == [approach, mode, advice]


@pytest.mark.parametrize(
    ("text", "is_doubted"),
    [
        ("Always cache exchange rates in Redis for one hour, because the bank is slow.", False),
        ("Caching exchange rates in Redis for one hour produced wrong invoice totals.", True),
        ("Exchange rates cached in Redis for one hour go stale. Ask the bank each time.", True),
    ],
)
def test_evidence_that_does_not_give_the_entrys_order_is_doubted(root, text, is_doubted):
    observe(root, "stories/ST-001", "Cache exchange rates in Redis for one hour.")
    promote(root, "Cache")
    observe(root, "stories/ST-002", text)
    card = card_of(open_run(root), "ST-002")
    assert (card.effects[0].move, differs_from_entry(card)) == ("reinforce", is_doubted)


def test_steps_in_reverse_do_not_make_one_procedure(root):
    step = "Run the {} tests before the {} tests; it saves a quality loop."
    for number, order in enumerate([("contract", "unit")] * 2 + [("unit", "contract")]):
        observe(root, f"stories/ST-00{number}", step.format(*order), "observation")
    found = sorted((len(each.notes), each.state) for each in open_run(root).candidates)
    assert found == [(1, "waiting"), (2, "waiting")]


def test_merging_a_finding_of_two_stories_counts_both(root):
    finding = "Building SQL with f-strings allows injection. Use bound parameters instead."
    observe(root, "stories/ST-001", finding, "quality-loop-finding")
    promote(root, "ST-001")
    for story in ("ST-002", "ST-003"):
        observe(root, f"stories/{story}", finding, "quality-loop-finding")
    run = open_run(root)
    run.apply(decisions.merge(card_of(run, "ST-003"), run.memory.local_docs[0]))
    entry = entries(root, "principles")["PR-001"]
    assert (entry["confidence"], entry["source_count"]) == (0.76, 3)


def test_an_entry_loses_no_line_of_guidance_and_no_order_of_a_deviation(root):
    guidance = [*(f"Check tenant {name}" for name in "ABCDE"), "Never check billing jobs"]
    decision = {"title": "Read the tenant from the token", "guidance": guidance}
    deviation = {"change": "Dropped the cache", "justification": "Use the read replica instead."}
    handoff = {"important_decisions": [decision], "code_summary": {"deviations": [deviation]}}
    write(root / ".shaktra/stories/ST-001/handoff.yml", yaml.safe_dump(handoff))
    write(root / ".shaktra/memory/lessons.yml", "lessons: []\n")
    run = open_run(root)
    written = card_of(run, "token").entry.fields["guidance"]
    assert written == (*guidance[:4], "Check tenant E. Never check billing jobs.")
    action = card_of(run, "replica").entry.fields["action"]
    assert action == "Dropped the cache. Use the read replica instead."


def test_a_note_that_tells_of_the_other_order_is_still_like_its_repeats(root):
    text = "Write the migration before the tests, because running tests before the migration fails."
    for number in range(3):
        observe(root, f"stories/ST-00{number}", text, "observation")
    assert [len(each.notes) for each in open_run(root).queue] == [3]


def test_a_repeat_of_an_entry_that_gives_no_order_is_not_doubted(root):
    text = "Stripe webhooks can arrive twice with the same event id."
    observe(root, "stories/ST-001", text)
    promote(root, "Stripe")
    observe(root, "stories/ST-002", text)
    assert not differs_from_entry(card_of(open_run(root), "ST-002"))


SQL = "Building SQL with f-strings in OrderRepo allows injection. Use bound parameters instead."
OTHER = "Always round tax per invoice line in TaxTable, because 3% of totals were a cent off."
CHECK = {"kind": "consistency-check", "principle_id": "PR-001", "relationship": "weaken"}


def store(root, *listed, name="principles"):
    rows = [{"id": f"PR-00{number}", **each} for number, each in enumerate(listed, 1)]
    text = yaml.safe_dump({name.replace("-", "_"): rows})
    return write(root / f".shaktra/memory/{name}.yml", text)


def principle(confidence, text=SQL):
    return {"text": text, "guidance": [text], "tags": ["orders"], "confidence": confidence}


@pytest.mark.parametrize(
    ("kind", "fields", "first", "second"),
    [
        ("detection-gap", {}, ("PC-001", "create", 0.6), 0.68),
        ("incident-learning", {"importance": 9}, ("AP-001", "create", 0.9), 1.0),
        ("incident-learning", {"importance": 8}, ("PR-001", "create", 0.9), None),
        ("quality-loop-finding", {"resolved": True}, ("PR-001", "create", 0.6), 0.68),
    ],
)
def test_a_type_makes_its_entry_and_a_repeat_reinforces_it(
    root, curate, kind, fields, first, second
):
    observe(root, "stories/ST-001", SQL, kind, **fields)
    assert effects(curate(root, "list", "--json"), "ST-001") == [first]
    promote(root, "ST-001")
    observe(root, "stories/ST-002", SQL, kind, **fields)
    expected = (first[0], "reinforce", second) if second else ("AP-001", "create", 0.9)
    assert effects(curate(root, "list", "--json"), "ST-002") == [expected]


def test_a_failure_reinforces_its_anti_pattern_which_counts_no_sources(root):
    observe(root, "incidents/BUG-1", SQL, "incident-learning", importance=9)
    promote(root, "BUG-1")
    before = entries(root, "anti-patterns")["AP-001"]
    observe(root, "stories/ST-002", SQL, "quality-loop-finding")
    promote(root, "ST-002")
    assert entries(root, "anti-patterns") == {"AP-001": before | {"confidence": 0.98}}


def test_findings_with_no_tags_are_alike_by_their_words(root):
    for number, text in enumerate([SQL, SQL.replace("OrderRepo", "UserRepo"), OTHER]):
        observe(root, f"stories/ST-00{number}", text, "quality-loop-finding", tags=[])
    promote(root, "UserRepo")
    entry = entries(root, "anti-patterns")["AP-001"]
    assert entry["trigger_patterns"] == entry["tags"] == ["security"]
    assert [each.lead.text for each in open_run(root).queue] == [OTHER]


def test_a_deviation_does_not_wait_with_the_observation_that_it_is_like(root, curate):
    observe(root, "stories/ST-001", SQL, "deviation")
    observe(root, "stories/ST-002", SQL, "observation")
    listed = curate(root, "list", "--json")
    assert effects(listed, "ST-001") == [("PR-001", "create", 0.6)]
    assert listed.candidate("ST-002")["reason"].startswith("seen in 2 of the 3 stories")


@pytest.mark.parametrize(
    ("listed", "expected"),
    [
        ([principle(0.5), principle(0.7, SQL[:-9])], ("PR-001", "reinforce", 0.58)),
        ([principle(None)], ("PR-002", "create", 0.6)),
        ([principle(0.5, SQL.replace("Use", "Never use"))], ("PR-002", "create", 0.6)),
    ],
)
def test_a_note_reinforces_the_nearest_rated_entry_that_agrees(root, curate, listed, expected):
    store(root, *listed)
    observe(root, "stories/ST-001", SQL)
    assert effects(curate(root, "list", "--json"), "ST-001") == [expected]


@pytest.mark.parametrize(
    ("listed", "state", "reason"),
    [
        ([], "filtered", "it checks PR-001, which does not exist"),
        ([principle("high")], "waiting", "it checks PR-001, which has no confidence to change"),
    ],
)
def test_a_check_with_nothing_to_move_says_why(root, curate, listed, state, reason):
    store(root, *listed)
    observe(root, "stories/ST-001", "It did not hold.", **CHECK)
    found = curate(root, "list", "--json").candidate("ST-001")
    assert (found["state"], found["reason"], found["effects"]) == (state, reason, [])


def test_an_incidents_check_is_multiplied(root):
    store(root, principle(0.5))
    observe(root, "incidents/BUG-1", "It did not hold.", **CHECK)
    [effect] = card_of(open_run(root), "BUG-1").effects
    assert effect.explanation.startswith("weakened, 0.5 to 0.38 (an incident counts x 1.5)")


def test_entries_that_disagree_or_were_kept_apart_are_not_offered_for_merging(root):
    store(root, principle(0.5), principle(0.6, SQL.replace("Use", "Never use")), principle(None))
    assert not open_run(root).queue
    store(root, principle(0.5), principle(0.6))
    run = open_run(root)
    run.apply(decisions.dismiss(card_of(run, "PR-002")))
    assert not open_run(root).queue


def test_merged_anti_patterns_gain_no_count(root):
    kept, gone = ({"id": f"AP-00{n}", "failed_approach": SQL, "confidence": n} for n in (1, 0))
    store(root, gone, kept, name="anti-patterns")
    promote(root, "AP-001")
    assert list(entries(root, "anti-patterns").values()) == [gone | {"status": "archived"}, kept]


@pytest.mark.parametrize(
    ("kind", "name", "new", "status", "supersedes"),
    [
        ("discovery", "principles", "PR-002", "superseded", "PR-001"),
        ("detection-gap", "procedures", "PC-002", "archived", None),
    ],
)
def test_a_superseded_entry_makes_room_for_its_successor(root, kind, name, new, status, supersedes):
    write(root / ".shaktra/settings.yaml", f"memory: {{max_{name}: 1}}")
    observe(root, "stories/ST-001", SQL, kind)
    promote(root, "ST-001")
    observe(root, "stories/ST-002", OTHER, kind)
    run = open_run(root)
    card = card_of(run, "ST-002")
    assert [each.move for each in card.effects] == ["create", "archive"]
    run.apply(decisions.promote(card, replacing=run.memory.local_docs[0]))
    old, successor = entries(root, name).values()
    assert (old["status"], successor["id"], successor["status"]) == (status, new, "active")
    assert successor.get("supersedes") == supersedes


def test_a_retired_decision_is_superseded_as_its_file_knows_no_other_status(root):
    store(root, {"id": "DC-001", "title": SQL}, name="decisions")
    run = open_run(root)
    run.apply(doc_decisions.retract(run.memory, run.memory.entries.get("DC-001").as_doc()))
    assert entries(root, "decisions")["DC-001"]["status"] == "superseded"


@pytest.mark.parametrize("value", ["high", "60", "-0.1", "NaN", "1e99"])
def test_no_default_stands_in_for_a_bad_number(root, curate, value):
    write(root / ".shaktra/settings.yml", f"memory:\n  confidence_start: {value}\n")
    observe(root, "stories/ST-001", SQL)
    listed = curate(root, "list", "--json")
    message = f"confidence_start is '{value}'; write a number from 0 to 1"
    assert [(each["line"], each["message"]) for each in listed.json["problems"]] == [(2, message)]
    assert listed.candidate("ST-001")["state"] == "waiting"
    with pytest.raises(CurateError, match=message):
        promote(root, "ST-001")


@pytest.mark.parametrize(
    ("text", "problem", "state"),
    [
        ("principles: none", "expected a list under `principles:`", "waiting"),
        ("version: 2", "expected a list under `principles:`", "waiting"),
        ("principles:\n- text: Pin it", "lacks an id", "queued"),
        ("- id: PR-001", "lacks a number for confidence", "queued"),
    ],
)
def test_a_flaw_in_a_store_is_reported(root, curate, text, problem, state):
    write(root / ".shaktra/memory/principles.yml", text)
    observe(root, "stories/ST-001", SQL)
    listed = curate(root, "list", "--json")
    assert problem in listed.json["problems"][0]["message"]
    assert listed.candidate("ST-001")["state"] == state


@pytest.mark.parametrize(
    ("title", "written"),
    [("SQL", "Use bound parameters in OrderRepo."), ("Bind parameters", "Bind parameters")],
)
def test_a_decisions_title_is_long_enough_for_shaktra(root, title, written):
    decision = {"title": title, "summary": "Use bound parameters in OrderRepo."}
    handoff = yaml.safe_dump({"important_decisions": decision})
    write(root / ".shaktra/stories/ST-001/handoff.yml", handoff)
    promote(root, "OrderRepo")
    assert entries(root, "decisions")["DC-001"]["title"] == written


def test_a_note_too_long_for_a_principle_gives_its_summary(root):
    observe(root, "stories/ST-001", "The bank settled it twice. " * 20 + "Always send a key.")
    text = card_of(open_run(root), "ST-001").entry.fields["text"]
    assert text == "The bank settled it twice. Always send a key."


def test_an_observation_is_a_lesson_in_the_first_generation(root):
    store(root, name="lessons")
    observe(root, "stories/ST-001", SQL)
    promote(root, "ST-001")
    lesson = entries(root, "lessons")["LS-001"]
    assert f"{lesson['insight']} {lesson['action']}" == SQL


@pytest.mark.parametrize(
    ("name", "value", "error"),
    [
        ("text", "Too short.", "give 20 to 500 characters"),
        ("guidance", tuple("abcdef"), "give 1 to 5 items"),
        ("action", "", "it cannot be empty"),
        ("tags", (), None),
    ],
)
def test_an_edited_entry_keeps_to_shaktras_limits(name, value, error):
    assert field_error(name, value) == error


def test_an_incident_keeps_its_route_when_a_story_said_the_same(root, curate):
    observe(root, "stories/ST-001", GOOD[1], importance=10)
    observe(root, "incidents/BUG-1", GOOD[1], "incident-learning", importance=10)
    assert effects(curate(root, "list", "--json"), "ST-001") == [("AP-001", "create", 0.9)]


def test_observations_outside_a_story_show_the_second_generation(root, curate):
    write(root / ".shaktra/observations/analysis.yml", f"observations:\n- text: {GOOD[1]}\n")
    assert effects(curate(root, "list", "--json"), GOOD[1]) == [("PR-001", "create", 0.6)]
