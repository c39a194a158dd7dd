"""What `check` does about fixes: it tells of them, and with `--fix` writes the certain ones."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..diagnostics import fixes_in, plural
from ..project.folder import ProjectFolder
from .output import Reply, diagnostic_as_json


def write_fixes(reply: Reply, folder: Path, book: str | None) -> None:
    from ..editing.changes import write_changes
    from ..project.fixing import plan_fixes
    from ..project.workspace import Workspace

    reply.more = {"fixed": []}
    plan = plan_fixes(Workspace(ProjectFolder.find(folder, reply.run).root), book)
    write_changes(plan.changes)
    fixed = [{**diagnostic_as_json(each.fault), "fix": each.offer.title} for each in plan.fixed]
    reply.more = {"fixed": fixed}
    reply.lines += [f"{each.span}: {each.offer.title}" for each in plan.fixed]
    if files := {each.path for each in plan.changes}:
        faults = plural(len(plan.fixed), "fault")
        reply.lines.append(f"Fixed {faults} in {plural(len(files), 'file')}.")
    else:
        reply.lines.append("No fix is certain, so no file was changed.")


@contextmanager
def telling_of_fixes(reply: Reply) -> Iterator[None]:
    """Say after the block, however it ends, whether `--fix` would mend what it has found."""
    try:
        yield
    finally:
        fixes = (fix for each in reply.run.report for fix in fixes_in(each.hints))
        if not reply.more and any(fix.is_certain for fix in fixes):
            reply.lines.append("`rulepress check --fix` can mend some of this.")
