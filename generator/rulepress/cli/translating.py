"""The `translate` command's answer: where the file is, and how much of it is done."""

from ..diagnostics import plural
from ..project.translating import Renewal
from .output import OutputFormat, Reply, from_here


def report_renewal(reply: Reply, renewal: Renewal) -> None:
    total, translated, stale = renewal.total, renewal.translated, renewal.out_of_date
    missing, share = total - translated - stale, 100 * translated // max(total, 1)
    rest = [f"{n:,} {what}" for n, what in ((stale, "out of date"), (missing, "to do")) if n]
    done = f"{translated:,} of {plural(total, 'message')} translated ({share}%)"
    reply.lines = [f"{from_here(renewal.path)}: {', '.join([done, *rest])}."]
    if renewal.dropped:
        dropped = plural(renewal.dropped, "translation")
        reply.lines.append(f"Removed {dropped} of text that the book now hides.")
    if reply.format is not OutputFormat.JSON:
        return
    reply.data = {
        "file": from_here(renewal.path),
        "language": renewal.language,
        "messages": total,
        "translated": translated,
        "out_of_date": stale,
        "missing": missing,
        **reply.diagnostics_as_json(),
    }
