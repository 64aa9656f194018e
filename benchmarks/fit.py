"""Fits every shipped weight again, and prints the figures validated by repository.

    python -m benchmarks.fit CLONES CORPUS

See README.md beside this file. Needs the `bench` extra.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean

from benchmarks import fit_filters, fit_likeness, fit_rules
from benchmarks.labelled import FOLDS, Label, Repository, fold_of, held, repositories
from curator_tui.triage.drafting.title import doubt_about, title_for
from curator_tui.triage.filters import scoring
from curator_tui.triage.matching import likeness, relations
from curator_tui.triage.rules import Rule, options, rules_in, rules_with

Tally = dict[tuple[str, str], list[bool]]  # by group and figure


def write(path: Path, weights: object) -> None:
    text = json.dumps(weights, ensure_ascii=False, indent=0, default=sorted)
    path.write_text(text + "\n", "utf-8")


def fit_the_rankers(labelled: Sequence[Repository], tally: Tally) -> None:
    """Each part's options depend on the parts before it."""
    weights: dict[str, dict[str, float]] = {}
    by_fold: list[dict[str, dict[str, float]]] = [{} for _ in range(FOLDS)]
    for part in ("sentence", "summary", "title"):
        examples = [
            each
            for repository in labelled
            for each in (
                fit_rules.wording_examples(repository, part, weights)
                if weights
                else fit_rules.sentence_examples(repository)
            )
        ]
        weights[part] = fit_rules.fit(examples)
        for fold, own in enumerate(by_fold):
            own[part] = fit_rules.fit([e for e in examples if fold_of(e.repository) != fold])
    for repository in labelled:
        for label in (each for each in repository.labels if each.verdict == "keep"):
            note = repository.note_of(label)
            rules = rules_with(by_fold[fold_of(repository.name)], note.masked()) if note else ()
            for name, is_right in _drafting_figures(repository, label, rules):
                tally[repository.group, name].append(is_right)
    write(options.WEIGHTS_FILE, weights)
    options.shipped_weights.cache_clear()
    rules_in.cache_clear()


def _drafting_figures(
    repository: Repository, label: Label, rules: Sequence[Rule]
) -> Iterator[tuple[str, bool]]:
    holds = [held(label, each.summary.text) == len(label.phrases) for each in rules[:3]]
    yield "summary holds the rule", any(holds[:1])
    yield "one of the best three does", any(holds)
    yield "title holds part of it", any(held(label, title_for(each)) for each in rules[:1])
    for rule in rules[:1]:
        parts = {"summary": rule.summary.text, "title": title_for(rule)}
        if rule.is_likely and not (rule.doubt or doubt_about(parts["title"], rule)):
            yield "right when no edit is recommended", holds[0]
        signed = [fit_rules.is_signed(repository, label, *each) for each in parts.items()]
        if None not in signed:
            yield from zip(("summary signed", "title signed"), signed, strict=True)
            yield "both signed", all(signed)


def fit_the_filters(labelled: Sequence[Repository], corpus: Path, tally: Tally) -> None:
    examples = [each for repository in labelled for each in fit_filters.examples_in(repository)]
    examples += [*fit_filters.corpus_examples(corpus), *fit_filters.written_examples()]
    by_fold = fit_filters.fit_by_fold(examples)
    for each in examples:
        is_filtered = bool(fit_filters.out_of_fold(each, by_fold).failed)
        tally[each.group, f"{each.label} filtered"].append(is_filtered)
    weights = fit_filters.fit(examples)._replace(threshold=by_fold[0].threshold)
    write(scoring.WEIGHTS_FILE, weights._asdict())


def fit_the_likeness(labelled: Sequence[Repository], tally: Tally) -> None:
    examples = [each for repository in labelled for each in fit_likeness.examples_in(repository)]
    examples += fit_likeness.invented_examples()
    for fold in range(FOLDS):
        weights = fit_likeness.fit([each for each in examples if fold_of(each.origin) != fold])
        for each in (each for each in examples if fold_of(each.origin) == fold):
            least = relations.flag_from(bool(each.traits["a note"]))
            is_flagged = likeness.chance(each.traits, weights) >= least
            if each.is_same:
                tally[each.group, "repeats flagged"].append(is_flagged)
            if is_flagged and each.group != "reading":
                tally[each.group, "flags true"].append(each.is_same)
    write(likeness.WEIGHTS_FILE, fit_likeness.fit(examples))


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit and validate the shipped weights.")
    parser.add_argument("clones", type=Path, help="a folder of checkouts, each named owner+name")
    parser.add_argument("corpus", type=Path, help="the folder that holds filter.jsonl")
    arguments = parser.parse_args()
    labelled = list(repositories(arguments.clones))
    tally: Tally = defaultdict(list)
    fit_the_rankers(labelled, tally)  # first, since the filters look at the best sentence
    fit_the_filters(
        [*labelled, *repositories(arguments.clones, ("extra",))], arguments.corpus, tally
    )
    fit_the_likeness(labelled, tally)
    for (group, name), results in sorted(tally.items()):
        print(f"{group:8}{name:36}{sum(results):5}/{len(results):<5}{mean(results):6.1%}")


if __name__ == "__main__":
    main()
