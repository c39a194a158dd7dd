"""An editor that talks to `rulepress lsp` through pytest-lsp's client.

The client has a thread of its own, since Playwright keeps an event loop running in the tests' own.
Positions are counted here in UTF-16 units, with no help from the server's code.
"""

import asyncio
import re
import sys
import threading
import time
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

from lsprotocol import types
from pytest_lsp import ClientServerConfig, client_capabilities

CURSOR = "‸"
PATIENCE = 60  # seconds


class Editor:
    def __init__(self, capabilities=None, command=("-m", "rulepress", "lsp")):
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self.client = self._wait(ClientServerConfig([sys.executable, *command]).start())
        self.texts, self.versions = {}, {}
        params = types.InitializeParams(capabilities or client_capabilities("visual-studio-code"))
        self.offers = self._wait(self.client.initialize_session(params)).capabilities

    def quit(self):
        """Returns the server's exit status."""
        self._wait(self.client.shutdown_session())
        self._wait(self.client.stop())
        self._loop.call_soon_threadsafe(self._loop.stop)
        return self.client._server.returncode

    def _wait(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(PATIENCE)

    def tell(self, method, params):
        self._loop.call_soon_threadsafe(self.client.protocol.notify, method, params)

    def start_asking(self, method, params):
        async def asked():
            return await self.client.protocol.send_request_async(method, params)

        return asyncio.run_coroutine_threadsafe(asked(), self._loop)

    def ask(self, method, params):
        return self.start_asking(method, params).result(PATIENCE)

    def change_folders(self, added=(), removed=()):
        folders = (
            [types.WorkspaceFolder(f.as_uri(), f.name) for f in fs] for fs in (added, removed)
        )
        event = types.WorkspaceFoldersChangeEvent(*folders)
        self.tell(
            types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS,
            types.DidChangeWorkspaceFoldersParams(event),
        )

    def type(self, path, text=None):
        """Opens the file or replaces its text, and returns the place of the text's cursor."""
        text = self.text_of(path) if text is None else text
        uri, typed = path.as_uri(), text.replace(CURSOR, "")
        version = self.versions[path] = self.versions.get(path, 0) + 1
        if path in self.texts:
            document = types.VersionedTextDocumentIdentifier(version, uri)
            changes = [types.TextDocumentContentChangeWholeDocument(typed)]
            params = types.DidChangeTextDocumentParams(document, changes)
            self.tell(types.TEXT_DOCUMENT_DID_CHANGE, params)
        else:
            item = types.TextDocumentItem(uri, path.suffix[1:], version, typed)
            self.tell(types.TEXT_DOCUMENT_DID_OPEN, types.DidOpenTextDocumentParams(item))
        self.texts[path] = typed
        position = position_after(text.partition(CURSOR)[0])
        return {"text_document": types.TextDocumentIdentifier(uri), "position": position}

    def point(self, path, words):
        """Returns the place of the cursor in `words`, which stand in the file."""
        text = self.text_of(path)
        assert words.replace(CURSOR, "") in text
        return self.type(path, text.replace(words.replace(CURSOR, ""), words, 1))

    def settle(self, path):
        """Opens the file, and waits until the server has checked it."""
        params = types.DocumentSymbolParams(self.type(path)["text_document"])
        return self.ask(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, params)

    def close(self, path):
        del self.texts[path]
        document = types.TextDocumentIdentifier(path.as_uri())
        self.tell(types.TEXT_DOCUMENT_DID_CLOSE, types.DidCloseTextDocumentParams(document))

    def text_of(self, path):
        return self.texts[path] if path in self.texts else path.read_bytes().decode("utf-8-sig")

    def words_at(self, path, range):
        text = self.text_of(path)
        return text[offset_of(text, range.start) : offset_of(text, range.end)]

    def faults(self, path, *codes):
        """Waits until the file has faults with just these codes, and returns them."""
        deadline = time.monotonic() + PATIENCE
        while True:
            told = [
                each for uri, each in [*self.client.diagnostics.items()] if path_at(uri) == path
            ]
            found = told[-1] if told else None
            if found is not None and tuple(each.code for each in found) == codes:
                return found
            assert time.monotonic() < deadline, found
            time.sleep(0.005)


def path_at(uri):
    assert "#" not in uri and " " not in uri and unquote(uri).startswith("file://")
    return Path(url2pathname(urlsplit(uri).path))


def position_after(text):
    lines = re.split(r"\r\n?|\n", text)
    return types.Position(len(lines) - 1, len(lines[-1].encode("utf-16-le")) // 2)


def offset_of(text, position):
    start = [0, *(each.end() for each in re.finditer(r"\r\n?|\n", text))][position.line]
    units = text[start:].encode("utf-16-le")[: 2 * position.character]
    return start + len(units.decode("utf-16-le"))


def edited(text, edits):
    places = [(offset_of(text, e.range.start), offset_of(text, e.range.end), e) for e in edits]
    places.sort(key=lambda each: each[:2])
    for start, end, edit in reversed(places):
        text = text[:start] + edit.new_text + text[end:]
    return text
