"""An editor with no leadr plug-in, which keeps its own text and counts positions its own way."""

import itertools
import re
from pathlib import Path
from urllib.parse import unquote, urlparse

from benchmarks.connection import Connection

CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
LINE_END = re.compile(r"\r\n|\r|\n")


def capabilities(encoding="utf-16", **workspace):
    return {
        "general": {"positionEncodings": [encoding]},
        "window": {"workDoneProgress": True, "showDocument": {"support": True}},
        "workspace": {"applyEdit": True, "workspaceEdit": {"documentChanges": True}, **workspace},
        "textDocument": {"documentSymbol": {"hierarchicalDocumentSymbolSupport": True}},
    }


def units(text, encoding):
    codec, size = CODECS[encoding]
    return len(text.encode(codec, "surrogatepass")) // size


def position(text, offset, encoding):
    *lines, last = LINE_END.split(text[:offset])
    return {"line": len(lines), "character": units(last, encoding)}


def offset(text, place, encoding):
    codec, size = CODECS[encoding]
    start = [0, *(end.end() for end in LINE_END.finditer(text))][place["line"]]
    head = text[start:].encode(codec, "surrogatepass")[: place["character"] * size]
    return start + len(head.decode(codec, "surrogatepass"))


class Editor(Connection):
    def __init__(self, **popen):
        super().__init__(**popen)
        self.documents = {}
        # What `workspace/configuration` is answered with, by scope.
        self.configuration = {}
        self.folder = None
        self._names = itertools.count()

    def initialize(self, options=None, capabilities=None, **more):
        result = super().initialize(options, capabilities, **more)
        self.encoding = result["capabilities"]["positionEncoding"]
        return result

    def document(self, text, name=None, language="markdown", uri=None):
        """Opens a file in the test's folder, or the text alone under `uri`."""
        if uri is None:
            path = self.folder / (name or f"draft-{next(self._names)}.md")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode(errors="replace"))
            uri = path.as_uri()
        self.open(uri, text, language)
        self.documents[uri] = Document(self, uri, text)
        return self.documents[uri]

    def configure(self, **settings):
        self.notify("workspace/didChangeConfiguration", {"settings": {"leadr": settings}})

    def execute(self, command, **argument):
        params = {"command": command, "arguments": [argument]}
        return self.request("workspace/executeCommand", params)

    def sent(self, method):
        """All that the server has sent of this method, up to its answer to a request made now."""
        self.request("textDocument/codeLens", {"textDocument": {"uri": "file:///nothing"}})
        return [message.get("params") for message in self.inbox if message.get("method") == method]

    def messages(self):
        return [params["message"] for params in self.sent("window/showMessage")]

    def shown_file(self):
        return Path(unquote(urlparse(self.notification("window/showDocument")["uri"]).path))

    def answer(self, method, params):
        if method == "workspace/applyEdit":
            self.apply(params["edit"])
            return {"applied": True}
        if method == "window/showDocument":
            return {"success": True}
        if method == "workspace/configuration":
            return [self.configuration.get(item.get("scopeUri")) for item in params["items"]]
        return None

    def apply(self, edit):
        [change] = edit["documentChanges"]
        document = self.documents[change["textDocument"]["uri"]]
        assert change["textDocument"]["version"] == document.version
        document.apply(change["edits"])


class Document:
    def __init__(self, editor, uri, text):
        self.editor, self.uri, self.text, self.version = editor, uri, text, 1
        self.id = {"textDocument": {"uri": uri}}

    def diagnostics(self):
        return self.editor.diagnostics(self.uri, self.version)

    def codes(self):
        return [diagnostic["code"] for diagnostic in self.diagnostics()]

    def finding(self, code):
        [found] = [diagnostic for diagnostic in self.diagnostics() if diagnostic["code"] == code]
        return found

    def range(self, start, end):
        encoding = self.editor.encoding
        return {
            "start": position(self.text, start, encoding),
            "end": position(self.text, end, encoding),
        }

    def range_of(self, text):
        """Of its last occurrence."""
        start = self.text.rindex(text)
        return self.range(start, start + len(text))

    def cursor_at(self, text):
        return self.range(self.text.rindex(text), self.text.rindex(text))

    def span(self, range):
        return [offset(self.text, range[end], self.editor.encoding) for end in ("start", "end")]

    def text_in(self, range):
        return self.text[slice(*self.span(range))]

    def replace(self, old, new):
        self.apply([{"range": self.range_of(old), "newText": new}])

    def apply(self, edits):
        for edit in reversed(edits):
            start, end = self.span(edit["range"])
            self.text = self.text[:start] + edit["newText"] + self.text[end:]
        self.version += 1
        changes = ({"range": edit["range"], "text": edit["newText"]} for edit in reversed(edits))
        self.editor.change(self.uri, self.version, *changes)

    def actions(self, range, **context):
        params = self.id | {"range": range, "context": {"diagnostics": [], **context}}
        actions = self.editor.request("textDocument/codeAction", params)
        return {action["title"]: action for action in actions}

    def run(self, title, range):
        """The first action whose title starts so."""
        actions = self.actions(range)
        action = next(action for name, action in actions.items() if name.startswith(title))
        if "edit" in action:
            return self.editor.apply(action["edit"])
        return self.editor.execute(
            action["command"]["command"], **action["command"]["arguments"][0]
        )

    def map(self):
        return self.editor.request("leadr/map", {"uri": self.uri})

    def save(self):
        self.editor.notify("textDocument/didSave", self.id)

    def close(self):
        self.editor.notify("textDocument/didClose", self.id)
        del self.editor.documents[self.uri]
