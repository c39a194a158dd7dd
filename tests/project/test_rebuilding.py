"""A build that reuses earlier work, or shares it among cores, gives the very same site."""

import os
import shutil
import time
from random import Random
from unittest.mock import Mock

import pytest

from rulepress.project.folder import ProjectFolder
from rulepress.project.run import Run
from rulepress.project.serving import Previewer
from rulepress.releases.reader import _Reader
from rulepress.site import output, page_building, workers
from rulepress.site.preview import Preview
from rulepress.site.staging import StagedEdition
from rulepress.util import folders
from support.files import files_in
from support.scratch import Scratch

BOOK = {
    "index.md": "# Start\n\nGo to [[camp]] with {{ torches }} torches. ![Map](map.png)",
    "camp.md": "# Camp\n\n## Sleep\n\nYou may fall [[prone]].\n\n![[omens]]",
    "road.md": "# Road\n\nIt leads to [[camp#Sleep]] and [[atlas:town]].",
    "shop.md": "# Shop\n\n![[packs]]\n\n![[buy]]",
    "lore/gods.md": "# Gods\n\nThere are none.",
    "lore/stars.md": "# Stars\n\nThey are far.",
    "map.png": b"map",
    "data.yaml": """
        constants: {torches: 3}
        tables:
          omens: {roll: d4, rows: {1-2: Crows, 3-4: Fog}}
          gear: {columns: {name: text, cost: int}, rows: [[Rope, 2], [Lamp, 5]]}
          packs: {columns: {name: text, holds: gear}, rows: [[Light, Lamp]]}
        rules:
          buy:
            inputs: {item: gear}
            result: item.cost
            examples: [{given: {item: Lamp}, expect: 5}]
        terms: {prone: On the ground.}
    """,
}
ATLAS = {"book.yaml": "title: Atlas", "town.md": "# Town"}
# A file, what it holds and what it is to hold; or a file and its new content, None to remove it.
EDITS = [
    ("data.yaml", "torches: 3", "torches: 4"),
    ("data.yaml", "Crows", '"Owls and [[road]]"'),
    ("data.yaml", "On the ground.", "Flat."),
    ("data.yaml", "[Rope, 2]", "[Rope, 2], [lamp!, 1]"),
    ("data.yaml", "gear: {columns", "gear: {title: Kit, formerly: wares, columns"),
    ("camp.md", "# Camp", "# Night Camp"),
    ("camp.md", "\n\n![[omens]]", "\n\nNo omens."),
    ("lore/gods.md", "none", "[[prone]] ones, who [[buy]]"),
    ("lore/gods.md", "# Gods", "# Gods\n\n![[gear]]"),
    ("road.md", "It leads", "## Tolls\n\nIt leads"),
    ("book.yaml", "Demo", "Demo\nlanguage: de"),
    ("map.png", "map", "chart"),
    ("lore/stars.md", None),
    ("lore/moons.md", "Two."),
    ("../atlas/town.md", "# Town", "# City"),
    ("../../mkdocs.yml", "extra: {downloads: [json]}"),
    ("../../site_templates/book/term.html", "{{ term.title }} {{ page.book.pages[-1].prose }}"),
]


def make(project, name, *texts):
    if len(texts) == 2:
        project.edit(name, *texts)
    elif texts[0] is None:
        (project.root / "rules_src/demo" / name).unlink()
    else:
        project.write({name: texts[0]})


def releases_read(monkeypatch):
    """Return a list that gains a release's version each time that its book is asked for."""
    read, book = [], _Reader.book
    monkeypatch.setattr(_Reader, "book", lambda *its: read.append(its[0].path.name) or book(*its))
    return read


def cold(project):
    """Builds a copy, so that the project goes on with its own cache."""
    copy = project.root.with_name(f"{project.root.name}-cold")
    shutil.rmtree(copy, ignore_errors=True)
    scratch = Scratch(copy)
    made = shutil.ignore_patterns("site", "build")
    shutil.copytree(project.root, copy, ignore=made, dirs_exist_ok=True)
    return scratch.build().files()


@pytest.fixture
def project(project):
    return project.write(ATLAS, book="atlas")


@pytest.fixture
def built_pages(monkeypatch):
    """The pages of editions that are given a frame."""
    pages, framed = [], page_building.framed

    def listening(staged, *arguments):
        pages.extend(staged.pages)
        return framed(staged, *arguments)

    monkeypatch.setattr(page_building, "framed", listening)
    return pages


def test_a_build_after_any_edit_is_the_cold_one(project):
    project.write(BOOK).build()
    for edit in Random(0).sample(EDITS, len(EDITS)):
        make(project, *edit)
        assert project.build().files() == cold(project), edit


def test_a_build_after_pages_come_and_go_between_releases_is_the_cold_one(project):
    random = Random(1)
    pages = [f"lore/p{number}.md" for number in range(10, 94, 2)]  # too many for one sidebar

    def write(name):
        title = random.choice(["Tale", "Bard's tale", "Demo"])
        project.write({name: f"# {title}\n\n## Part {random.randrange(99)}\n\nIt is [[prone]]."})

    def add():
        pages.append(
            f"{random.choice(['', 'lore/', 'lore/old/'])}p{random.randrange(11, 99, 2)}.md"
        )
        write(pages[-1])

    def remove():
        make(project, pages.pop(random.randrange(len(pages))), None)

    def rewrite():
        write(random.choice(pages))

    def release():
        project.edit("data.yaml", "On the ground.", "On the ground. Still.")
        project.release("major", "--book", "demo")

    project.write(BOOK | dict.fromkeys(pages, "Words.")).release("1.0", "--book", "demo")
    project.build()
    steps = [add, add, remove, remove, rewrite, release]
    for step in random.sample(steps, len(steps)):
        step()
        assert project.build().files() == cold(project), step.__name__


def test_only_what_changed_is_built_again(project, built_pages):
    project.write(BOOK).build()
    built_pages.clear()
    project.edit("data.yaml", "Crows", "Owls")
    project.build()
    assert built_pages == ["camp"]


def test_a_new_page_renders_no_other_text_and_frames_only_its_neighbours(
    project, built_pages, monkeypatch
):
    project.write({f"{part}/p{n}.md": "Words." for part in "abc" for n in range(10, 40, 2)}).build()
    rendered, text = [], StagedEdition.text
    monkeypatch.setattr(StagedEdition, "text", lambda s, p: rendered.append(p) or text(s, p))
    built_pages.clear()
    files = project.write({"b/p15.md": "New."}).build().files()
    assert sorted(rendered) == ["", "b/p15", "changes"]  # the two others read the navigation
    assert {path.split("/")[0] for path in built_pages} == {"", "b", "changes"}
    assert files == cold(project)


def test_a_new_page_leaves_the_sidebars_of_other_groups_alone(project, monkeypatch):
    project.write({f"{part}/p{n}.md": "Words." for part in "abc" for n in range(10, 40, 2)}).build()
    asked, meta = [], StagedEdition.meta
    monkeypatch.setattr(StagedEdition, "meta", lambda s, p: asked.append(p) or meta(s, p))
    project.write({"b/p15.md": "New."}).build()
    assert {path.split("/")[0] for path in asked} == {"", "b", "changes"}


def test_a_page_depends_on_what_its_template_read_or_looked_for_in_vain(project, built_pages):
    term = "{{ page.book.page_at['moon'].title if 'moon' in page.book.page_at else 'No moon' }}"
    project.put({"site_templates/book/term.html": term})
    project.write({"a.md": "![[prone]]", "b.md": "Bare.", "z.yaml": "terms: {prone: Flat.}"})
    assert "No moon" in project.build().article("demo/draft/a").text
    assert "Full" in project.write({"moon.md": "# Full"}).build().article("demo/draft/a").text
    built_pages.clear()
    project.write({"b.md": "Bare, or prone."}).build()
    assert built_pages == ["b"]


def test_an_edited_entry_leaves_the_other_entries_alone(project, built_pages):
    project.data("tables: {beasts: {columns: {name: text, hp: int}, source: beasts/}}")
    project.write({f"beasts/{name}.md": "---\nhp: 1\n---\n" for name in ("ant", "bat")}).build()
    built_pages.clear()
    project.edit("beasts/bat.md", "1", "2")
    files = project.build().files()
    assert sorted(built_pages) == ["beasts/bat", "data"]
    assert files == cold(project)


def test_an_edit_reads_no_release_but_the_newest(project, monkeypatch):
    project.write(BOOK)
    for version in (4, 5, 6):
        project.edit("data.yaml", f"torches: {version - 1}", f"torches: {version}")
        project.release(f"{version}.0", "--book", "demo")
    project.edit("data.yaml", "Crows", "Owls")
    project.build()
    read = releases_read(monkeypatch)
    project.edit("data.yaml", "Owls", "Bats")
    assert "Bats changed in draft" in project.build().article("demo/draft/camp").texts("td")
    assert read == ["6.0"]


def test_a_new_release_leaves_the_old_ones_as_they_are(project, monkeypatch):
    project.write(BOOK)
    for version in (4, 5, 6, 7):
        if version == 7:
            project.build()
        project.edit("data.yaml", f"torches: {version - 1}", f"torches: {version}")
        project.release(f"{version}.0", "--book", "demo")
    read = releases_read(monkeypatch)
    files = project.build().files()
    assert "7.0" in read and "4.0" not in read  # 6.0 becomes old, and its errata need 5.0
    assert files == cold(project)


def test_a_release_that_is_edited_after_a_build_is_noticed(project):
    project.write(BOOK).release("1.0", "--book", "demo")
    project.build()
    (frozen,) = project.root.glob("rules_src/demo/_releases/files/*.png")
    frozen.write_bytes(b"pam")
    assert [each["code"] for each in project.json("build")["diagnostics"]] == ["release-edited"]


@pytest.mark.parametrize("lacking", ["hard links", "one disk", "exchange"])
def test_on_a_plainer_disk(project, monkeypatch, lacking):
    def refuse(*arguments):
        raise OSError

    monkeypatch.setattr(
        *{
            "hard links": (os, "link", refuse),
            "one disk": (output, "_spare_for", lambda *_: None),
            "exchange": (folders, "_exchange", lambda *_: False),
        }[lacking]
    )
    project.write(BOOK).build()
    for edit in EDITS[:2]:
        make(project, *edit)
        site = project.build()
    assert site.files() == cold(project)
    assert not list(project.root.glob(".*"))


@pytest.mark.parametrize(
    "link", ["site/demo", "build/cache/spare-site", "build/cache/spare-site/demo/draft/camp"]
)
def test_no_link_leads_a_rebuild_out_of_the_project(project, tmp_path_factory, link):
    outside = tmp_path_factory.mktemp("outside") / "folder"
    project.write(BOOK).build()
    shutil.copytree(project.root / link, outside)
    shutil.rmtree(project.root / link)
    (project.root / link).symlink_to(outside)
    before = files_in(outside)
    for edit in EDITS[:2]:
        make(project, *edit)
        site = project.build()
    assert site.files() == cold(project)
    assert files_in(outside) == before


def test_with_nothing_changed_nothing_is_written(project):
    project.data("rules: {r: {result: d4, always: result > 0}}")
    first = project.json("build")
    written = (project.root / "site").stat().st_ino
    assert project.json("build") == first and first["passed"] == 1
    assert (project.root / "site").stat().st_ino == written


def test_a_warning_is_shown_by_every_build(project):
    project.data("\n# Mine\ntables: {t: {roll: d2, rows: [a, b, c]}}")
    first = project.run("build").stderr
    written = (project.root / "site").stat().st_ino
    assert "data.yaml:2:37" in first
    assert project.run("build").stderr == first[first.index("warning[") :]
    assert (project.root / "site").stat().st_ino == written
    assert project.run("build", "--strict").exit_code == 1


@pytest.mark.parametrize(
    "damaged", ["build/cache/????????????????", "site/demo/draft/*/index.html"]
)
def test_damage_is_mended_without_a_word(project, damaged):
    whole = project.write(BOOK).build().files()
    for path in list(project.root.glob(damaged)):
        path.write_bytes(path.read_bytes().replace(b"a", b"o"))
    assert project.json("build")["diagnostics"] == []
    assert files_in(project.root / "site") == whole


def checked_out(project):
    """Copies the sources and the cache to another place, with new times and no site."""
    copy = Scratch(project.root.with_name(f"{project.root.name}-checkout"))
    options = {"copy_function": shutil.copyfile, "dirs_exist_ok": True}
    shutil.copytree(project.root, copy.root, ignore=shutil.ignore_patterns("site"), **options)
    return copy


@pytest.fixture
def released(project):
    project.put({"site_templates/book/term.html": "{{ term.title }}"}).write(BOOK)
    for version in (4, 5, 6):
        project.edit("data.yaml", f"torches: {version - 1}", f"torches: {version}")
        project.release(f"{version}.0", "--book", "demo")
    project.build()
    return project


def test_a_fresh_checkout_can_use_the_cache(released, built_pages, monkeypatch):
    copy, read = checked_out(released), releases_read(monkeypatch)
    assert copy.build().files() == files_in(released.root / "site")
    assert (built_pages, {*read}) == ([], {"6.0"})  # the draft is compared with that one


def test_damage_to_a_restored_cache_or_to_a_release_on_the_site_is_mended(released):
    whole, copy = files_in(released.root / "site"), checked_out(released)
    spare = copy.root / "build/cache/spare-site/demo"
    page = spare / "4.0/camp/index.html"
    page.write_bytes(page.read_bytes().replace(b"a", b"o"))
    (spare / "latest/map.png").unlink()
    assert copy.build().files() == whole
    (copy.root / "site/demo/5.0/road/index.html").unlink()
    assert copy.build().files() == whole
    copy.put({"site/demo/5.0/stray.html": ""})
    assert copy.build().files() == whole


def test_workers_build_the_same_site(project, monkeypatch, built_pages):
    def until_a_worker_has_begun(pool, work, items, count, progress):
        def waiting():
            while pool._taken.value == before:
                time.sleep(0.01)

        before = pool._taken.value
        pool.put_off(waiting)
        return share(pool, work, items, count, progress)

    project.write(BOOK).release("1.0.0", "--book", "demo")  # which a worker may have to read
    alone, share = project.write({"road.md": "# Road"}).build().files(), workers.WorkerPool.share
    all_pages = len(built_pages)
    built_pages.clear()
    monkeypatch.setattr(workers, "SMALLEST_BATCH", 1)
    monkeypatch.setattr(workers, "cores", lambda: 2)
    monkeypatch.setattr(workers.WorkerPool, "share", until_a_worker_has_begun)
    assert cold(project) == alone
    assert len(built_pages) < all_pages


def test_pages_are_whole_after_a_worker_has_written_them_and_then_failed(project, monkeypatch):
    def twice(pool, work, items, *_):
        work(items, False)
        return [work(items, True)]

    project.write(BOOK).build()
    project.write({"alps.md": "A page in every sidebar."})
    expected = cold(project)
    monkeypatch.setattr(workers.WorkerPool, "share", twice)
    assert project.build().files() == expected


@pytest.mark.parametrize(("pages", "count"), [(150, 0), (1_000, 5), (10_000, 1)])
def test_memory_and_not_the_cores_limits_the_workers_of_a_large_book(monkeypatch, pages, count):
    monkeypatch.setattr(workers, "cores", lambda: 64)
    monkeypatch.setattr(workers, "ProcessPoolExecutor", executor := Mock())
    assert workers.WorkerPool().start(pages, pages) == count
    assert [call.args[0] for call in executor.call_args_list] == [count] * bool(count)


def test_a_preview_that_remembers_its_builds_is_the_same_as_a_new_one(project, tmp_path_factory):
    def previewer():
        preview = Preview(tmp_path_factory.mktemp("preview") / "site")
        return Previewer(ProjectFolder(project.root, Run()), preview)

    project.write(BOOK)
    lasting, fresh, shown = previewer(), previewer(), {}
    lasting.session.show_pages = lambda folder, written, final: shown.update({folder: written})
    for edit in (EDITS[0], EDITS[5], EDITS[13], EDITS[12], EDITS[1]):
        make(project, *edit)
        assert [*lasting.refresh("http://localhost/").report] == []
    fresh.refresh("http://localhost/")
    files = files_in(lasting.preview.folder)
    assert files == files_in(fresh.preview.folder)
    assert shown["demo/draft"] == {"camp/index.html": files["demo/draft/camp/index.html"]}


def test_a_page_is_built_again_when_what_it_embeds_changes(project, built_pages):
    screen = {"screen.md": "# Screen\n\n![[camp#Sleep]]\n\n![[_note]]", "_note.md": "Ask."}
    project.write(BOOK | screen).build()
    for edit, shown in [
        (("camp.md", "You may", "You must"), "You must"),
        (("data.yaml", "Crows", "Owls"), "Owls"),
        (("_note.md", "Ask.", "Shout."), "Shout."),
    ]:
        built_pages.clear()
        make(project, *edit)
        assert shown in project.build().article("demo/draft/screen").text
        assert "screen" in built_pages and "road" not in built_pages
