"""The `links` command: lists broken links, repairs them, and asks about the doubtful ones."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import typer

from ..diagnostics import Diagnostic, plural
from ..editing.links import BrokenLink, Repair, Suggestion
from ..project.links import LinkSurvey, repair_links, survey_links
from .output import OutputFormat, Reply, diagnostic_as_json


def list_links(reply: Reply, folder: Path, book: str | None, fix: bool) -> None:
    if fix:
        may_ask = reply.format is OutputFormat.TEXT and _is_terminal()
        survey = repair_links(folder, book, reply.run, _ask_about if may_ask else None)
    else:
        survey = survey_links(folder, book)
    reply.root, reply.lines = survey.root, list(_summary(survey))
    if reply.format is OutputFormat.JSON:
        reply.data = {
            "links": list(map(_link_as_json, survey.links)),
            "fixed": list(map(_repair_as_json, survey.repaired)),
            **reply.diagnostics_as_json(),
        }
    reply.run.report.extend(map(_with_suggestions, survey.links))


def _is_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def _ask_about(doubtful: list[BrokenLink]) -> Iterator[Repair]:
    """Yield the repairs that the user picks. Stopping, also with Ctrl+C, keeps them."""
    for link in (each for each in doubtful if each.suggestions):
        typer.secho(f"\n{link.mention.span}: {link.fault.message}", bold=True)
        typer.echo(f"  {link.mention.sentence}\n")
        choices = {str(number): each for number, each in enumerate(link.suggestions, 1)}
        for number, suggestion in choices.items():
            typer.echo(f"  {number}. {_offered(link, suggestion)}")
        answer = _answer([*choices])
        if answer == "q":
            return
        if answer:
            yield Repair(link.mention, choices[answer])


def _answer(numbers: list[str]) -> str:
    while True:
        try:
            question = "Type a number, Enter to skip, or q to stop"
            answer = str(typer.prompt(question, default="", show_default=False)).strip().lower()
        except typer.Abort:
            return "q"
        if answer in ("", "q", *numbers):
            return answer


def _offered(link: BrokenLink, suggestion: Suggestion) -> str:
    certainty = ", confident" if suggestion.is_confident else ""
    return f"`{link.as_typed(suggestion)}`{certainty}: {suggestion.reason}"


def _with_suggestions(link: BrokenLink) -> Diagnostic:
    offers = (f"{at}. {_offered(link, each)}" for at, each in enumerate(link.suggestions, 1))
    by_hand = [] if link.is_writable else ["`--fix` cannot write here, so type it in"]
    return replace(link.fault, hints=(*(tuple(offers) or link.fault.hints), *by_hand))


def _summary(survey: LinkSurvey) -> Iterator[str]:
    for repair in survey.repaired:
        written = repair.suggestion
        yield f"Repaired {repair.link.span}: {written.target} ({written.reason})"
    if confident := sum(bool(link.confident) for link in survey.links):
        yield f"`rulepress links --fix` would repair {confident:,} of {len(survey.links):,}."
    if not survey.links:
        yield "No lost or broken links."
    if survey.other_errors:
        count = plural(survey.other_errors, "other error")
        yield f"`rulepress check` finds {count}, which may hide more links."


def _link_as_json(link: BrokenLink) -> dict[str, object]:
    suggestions = [
        {"target": s.target, "file": s.file, "confident": s.is_confident, "reason": s.reason}
        for s in link.suggestions
    ]
    fault = diagnostic_as_json(link.fault)
    return {**fault, "sentence": link.mention.sentence, "suggestions": suggestions}


def _repair_as_json(repair: Repair) -> dict[str, object]:
    span = repair.link.span
    return {"file": span.file.name, "line": span.line, "target": repair.suggestion.target}
