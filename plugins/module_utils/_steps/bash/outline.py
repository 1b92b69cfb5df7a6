"""Finds the simple commands in the text of a bash script.

Bash says which command failed or was not found, but not what stands around it. The outline supplies that. It never
decides what runs, so text that it misreads costs no more than a plainer message or a stricter verdict.
"""

import bisect
import contextlib
import re
from typing import List, Pattern, Tuple

_BLANK = re.compile(r"(?:[ \t]|\\\n)*(?:#.*)?")
_REDIRECTION = re.compile(r"\d*(?:<<<|<<-?|&>>?|[<>]&|>[>|]|<>|[<>](?!\())")
_OPERATOR = re.compile(r";;&?|;&|&&|\|[|&]?|[;&()\n]")
_PIECE = re.compile(r"""\\.|\$'(?:\\.|[^\\'])*'|'[^']*'|[^\s;&|()<>"`$\\']+|[$\\']""", re.DOTALL)
_QUOTED_PIECE = re.compile(r'\\.|[^"`$\\]+|.', re.DOTALL)
_BACKQUOTED = re.compile(r"`((?:\\.|[^\\`])*)`?", re.DOTALL)
_ASSIGNMENT = re.compile(r"\w+(\[.*\])?\+?=")
_EMPTY_BRACKETS = re.compile(r"[ \t]*\([ \t]*\)")
_CLOSERS = {"(": ")", "{": "}", "if": "fi", "while": "done", "until": "done", "for": "done", "select": "done"}
_SEPARATORS = ("\n", ";", "&", ";;", ";&", ";;&")
_JOINERS = ("&&", "||", "|", "|&")


class Call:
    """One simple command."""

    def __init__(self, words: List[str], line: int) -> None:
        position = 0
        while position < len(words) - 1 and (
            _ASSIGNMENT.match(words[position]) or words[position] in ("command", "exec")
        ):
            position += 1
        self.word = words[position]  # that names the program, as typed
        self.name = re.sub(r"""["'\\]""", "", self.word)
        self.lead = " ".join(words[: position + 1])  # how bash's own text of the command starts
        self.arguments = words[position + 1 :]
        self.lines = range(line, line + 1)  # of its pipeline
        self.pipeline = ""
        self.stages = 1
        self.has_fallback = False  # whether its failure leads to a `||`
        self.ends_function = False


def calls_in(script: str) -> List[Call]:
    calls: List[Call] = []
    with contextlib.suppress(RecursionError):
        _Reader(script, 1, calls).commands("")
    return calls


class _Reader:
    def __init__(self, text: str, first_line: int, calls: List[Call]) -> None:
        self._text, self._first_line, self._calls = text, first_line, calls
        self._line_ends = [found.start() for found in re.finditer("\n", text)]
        self._at = 0
        self._documents: List[Tuple[str, str]] = []  # here-documents that start on the next line
        self._substituted: List[Call] = []  # the last commands of the latest substitution

    def commands(self, closer: str) -> List[Call]:
        """Reads up to `closer`, and returns the commands that can give the whole its exit code."""
        last: List[Call] = []
        chain: List[Call] = []
        pipeline: List[Call] = []
        start = end = stages = 0
        previous = "\n"
        while True:
            token, at = self._token()
            if token in ("", closer, "then", "elif", "else", "do", *_SEPARATORS, "&&", "||"):
                if token == "\n" and previous in _JOINERS:
                    continue
                for call in pipeline:
                    call.pipeline, call.stages = self._text[start:end].strip(), stages
                    call.lines = range(self._line(start), self._line(end) + 1)
                pipeline, stages = [], 0
                if token == "||":
                    for call in chain:
                        call.has_fallback = True
                if token != "&&":
                    last, chain = chain or last, []
                if token in ("", closer):
                    return last
                if closer == "esac" and token in (";;", ";&", ";;&") and self._skip_to(")", "esac") != ")":
                    return last
            elif token not in ("|", "|&", "!", "time", ")"):
                start, stages = start if stages else at, stages + 1
                chain += self._command(token, at, pipeline)
                end = self._at
            previous = token

    def _command(self, token: str, at: int, pipeline: List[Call]) -> List[Call]:
        if token == "function" or (token != "(" and _EMPTY_BRACKETS.match(self._text, self._at)):
            return self._function(token)
        last: List[Call] = []
        if token in ("for", "select"):
            self._skip_to("do", "{")
        if token == "(" and self._text.startswith("(", self._at):
            self._skip_brackets("(", ")")
        elif token == "[[":
            self._skip_to("]]")
        elif token == "case":
            last = self.commands("esac") if self._skip_to(")", "esac") == ")" else []
        elif token in _CLOSERS:
            last = self.commands(_CLOSERS[token])
        else:
            return self._simple(token, at, pipeline)
        self._words()
        return last

    def _function(self, token: str) -> List[Call]:
        if token == "function":
            self._token()
        self._take(_EMPTY_BRACKETS)
        token, at = self._token()
        while token == "\n":
            token, at = self._token()
        for call in self._command(token, at, []) if token else []:
            call.ends_function = True
        return []

    def _simple(self, token: str, at: int, pipeline: List[Call]) -> List[Call]:
        if _REDIRECTION.fullmatch(token):
            self._at = at
            words = self._words()
        else:
            words = [token, *self._words()]
        if all(map(_ASSIGNMENT.match, words)):
            return self._substituted if re.search(r"\$\(|`", "".join(words)) else []
        call = Call(words, self._line(at))
        self._calls.append(call)
        pipeline.append(call)
        if call.name in ("eval", "trap") and call.arguments and call.arguments[0][0] in "'\"":
            return [call, *_Reader(call.arguments[0][1:-1], self._line(at), self._calls).commands("")]
        return [call]

    def _words(self) -> List[str]:
        """Reads the rest of a command, and leaves out its redirections."""
        words: List[str] = []
        while True:
            before = self._at
            self._take(_BLANK)
            redirection = self._take(_REDIRECTION)
            self._take(_BLANK)
            word = self._word()
            if not word and not redirection:
                self._at = before
                return words
            if not redirection:
                words.append(word)
            elif redirection.lstrip("0123456789") in ("<<", "<<-"):
                self._documents.append((word, "\t*" if redirection.endswith("-") else ""))

    def _token(self) -> Tuple[str, int]:
        self._take(_BLANK)
        at = self._at
        token = self._take(_REDIRECTION) or self._take(_OPERATOR) or self._word()
        if not token and at < len(self._text):
            token, self._at = self._text[at], at + 1
        if token == "\n":
            self._skip_documents()
        return token, at

    def _word(self) -> str:
        start = self._at
        while self._at < len(self._text):
            if self._text[self._at] == '"':
                self._at += 1
                self._quoted('"')
            elif self._text.startswith(("<(", ">("), self._at):
                self._at += 2
                self.commands(")")
            elif self._at > start and self._text[self._at] == "(" and self._text[self._at - 1] in "=@?*+!":
                self._at += 1
                self._skip_to(")")
            elif not self._expansion() and not self._take(_PIECE):
                break
        return self._text[start : self._at]

    def _quoted(self, closer: str) -> None:
        while self._at < len(self._text):
            if not self._expansion() and self._take(_QUOTED_PIECE) == closer:
                return

    def _expansion(self) -> bool:
        at = self._at
        if self._text.startswith(("$((", "${"), at):
            self._at += 2
            self._skip_brackets(*("{", "}") if self._text[at + 1] == "{" else ("(", ")"))
        elif self._text.startswith("$(", at):
            self._at += 2
            self._substituted = self.commands(")")
        elif self._text.startswith("`", at):
            inner = self._take(_BACKQUOTED).strip("`")
            self._substituted = _Reader(inner, self._line(at), self._calls).commands("")
        return self._at > at

    def _skip_brackets(self, opener: str, closer: str) -> None:
        depth = 1
        while depth and self._at < len(self._text):
            if not self._expansion():
                depth += {opener: 1, closer: -1}.get(self._text[self._at], 0)
                self._at += 1

    def _skip_to(self, *tokens: str) -> str:
        while True:
            token = self._token()[0]
            if not token or token in tokens:
                return token

    def _skip_documents(self) -> None:
        documents, self._documents = self._documents, []
        for word, indent in documents:
            marker = re.sub(r"""["'\\]""", "", word)
            end = re.compile(f"(?m)^{indent}{re.escape(marker)}$").search(self._text, self._at)
            if marker == word:
                body = self._text[self._at : end.start() if end else None]
                _Reader(body, self._line(self._at), self._calls)._quoted("")
            self._at = end.end() if end else len(self._text)

    def _take(self, pattern: Pattern[str]) -> str:
        found = pattern.match(self._text, self._at)
        self._at = found.end() if found else self._at
        return found.group() if found else ""

    def _line(self, at: int) -> int:
        return self._first_line + bisect.bisect_left(self._line_ends, at)
