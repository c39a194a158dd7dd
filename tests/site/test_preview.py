"""What a preview's server answers while a build is running."""

from concurrent.futures import ThreadPoolExecutor, wait

from rulepress.site.preview import LiveReload


def test_a_page_is_shown_early_and_its_scripts_wait_for_the_build():
    on_disk = {"/top/b/draft/style.css": b"style", "/top/b/draft/rules.js": b"old"}

    def site(environ, start):
        start("200 OK", [])
        return [on_disk[environ["PATH_INFO"]]]

    def get(path):
        return b"".join(server({"PATH_INFO": path}, lambda *_: None))

    server = LiveReload(site, "/top/")
    with ThreadPoolExecutor() as readers:
        with server.building():
            script = readers.submit(get, "/top/b/draft/rules.js")
            server.show_early("b/draft", {"a/index.html": b"New"}, ["a/index.html", "style.css"])
            announced = get("/livereload/0/0")
            assert get("/top/b/draft/a/").startswith(b"New")
            assert get("/top/b/draft/style.css") == b"style"
            assert not wait([script], 0.05).done
            on_disk["/top/b/draft/rules.js"] = b"new"
        assert script.result() == b"new"
    assert get("/livereload/0/0") == announced  # so an open page reloads only once
