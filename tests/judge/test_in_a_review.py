"""The judge works behind the review, and only once the user has named it."""

import asyncio
import json
from dataclasses import dataclass, field

from curator_tui.judge.asking import Judge
from curator_tui.judge.consultation import Consultation
from tests.driver import reviewing
from tests.helpers import ALSO_GOOD, GOOD, frontmatter, open_run, suggest
from tests.judge.stand_ins import answer_to, install
from tests.judge.test_commands import user_settings

JUNK = ("Close each `LedgerCursor` after an export", "An open one held a lock for 3 hours.")


@dataclass(frozen=True)
class SlowJudge(Judge):
    may_answer: asyncio.Event = field(default_factory=asyncio.Event)
    asked: list = field(default_factory=list)

    async def ask(self, request, _ids):
        self.asked.append(request)
        await self.may_answer.wait()
        verdict = "fail" if "LedgerCursor`" in request.partition('"near"')[0] else "pass"
        [note] = answer_to(request, verdict=verdict)["notes"]
        draft = {"title": "In its words", "summary": "In its words.", "doc_type": "decision"}
        return json.dumps({"notes": [note | {"draft": draft}]})


async def answered(person):
    await asyncio.gather(*(each.wait() for each in person.app.workers))
    await person.settle()


async def test_nobody_waits_and_what_is_on_screen_never_changes(root):
    suggest(root, GOOD, ALSO_GOOD, JUNK)
    user_settings("judge_batch = 1\njudge_jobs = 2\n")
    judge = SlowJudge("slow")
    async with reviewing(root, judge=judge) as person:
        best = [each.id for each in person.app.review.queue[:2]]
        assert [json.loads(each)["notes"][0]["id"] for each in judge.asked] == best
        assert "judging: 0 of 3" in person.screen
        await person.go_to(GOOD[0])
        await person.press("p")
        preview = person.screen
        judge.may_answer.set()
        await answered(person)
        assert person.screen == preview
        await person.press("escape")
        assert "In its words" not in person.screen
        await person.press("p", "enter")
        await person.go_to(ALSO_GOOD[0])
        assert "In its words" in person.screen
        assert len(person.app.review.queue) == 1
    assert frontmatter(root, "ADR-001")["title"] == GOOD[0]
    async with reviewing(root, judge=(again := SlowJudge("slow"))) as person:
        assert ("In its words" in person.screen, again.asked) == (True, [])


async def test_an_installed_client_is_mentioned_and_asked_only_after_consent(root):
    suggest(root, GOOD, ALSO_GOOD)
    called = install("codex")
    async with reviewing(root) as person:
        assert "Your codex could" in person.screen
        await person.press("n")
        assert "2 of 2" in person.screen
        for answer in ("escape", "y"):
            assert called() is None
            await person.press("ctrl+p")
            await person.type("judge")
            await person.press("enter")
            assert "What leaves this machine" in person.screen
            await person.press("enter", answer)
            await answered(person)
        await person.press("b")
        assert "Model" in person.screen


async def test_a_judge_that_fails_says_why_and_the_review_goes_on(root):
    suggest(root, GOOD)
    install("claude", "print('Please run /login'); sys.exit(1)")
    async with reviewing(root, judge=Judge("claude")) as person:
        await answered(person)
        assert "Please run /login" in person.words
        assert "1 of 1" in person.screen


@dataclass(frozen=True)
class OnceLateJudge(SlowJudge):
    async def ask(self, request, ids):
        if len(self.asked) != 1:
            return await super().ask(request, ids)
        self.asked.append(request)
        self.may_answer.set()
        raise TimeoutError


async def test_one_batch_that_comes_back_does_not_revive_a_judge_that_timed_out(root):
    suggest(root, GOOD, ALSO_GOOD, JUNK)
    user_settings("judge_batch = 1\njudge_jobs = 2\n")
    judge = OnceLateJudge("late")
    consultation = Consultation(open_run(root), judge)
    await consultation.ask_all(lambda _: None)
    assert (len(judge.asked), consultation.answered, consultation.total) == (2, 1, 3)


async def test_an_answer_that_comes_while_the_list_is_open_reaches_the_next_card(root):
    suggest(root, GOOD)
    judge = SlowJudge("slow")
    async with reviewing(root, judge=judge) as person:
        await person.press("l")
        judge.may_answer.set()
        await answered(person)
        await person.press("enter")
        assert "In its words" in person.screen


async def test_a_late_answer_does_not_set_an_edited_card_aside(root):
    suggest(root, GOOD, ALSO_GOOD, JUNK)
    judge = SlowJudge("slow")
    user_settings("judge_batch = 1\n")
    async with reviewing(root, judge=judge) as person:
        await person.go_to(JUNK[0])
        await person.press("e", "tab", "f7")
        await person.type("Close every cursor.")
        await person.press("ctrl+s")
        await person.go_to(GOOD[0])
        judge.may_answer.set()
        await answered(person)
        await person.go_to(JUNK[0])
        assert "Close every cursor." in person.words
