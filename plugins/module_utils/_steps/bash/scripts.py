"""Runs a bash script, and finds out whether it stopped early or named a command that does not exist."""

import contextlib
import os
import re
import shlex
from typing import Callable, Dict, List, NamedTuple, Optional, Sequence, Tuple

from ..._system.process import Output, to_bytes, to_text
from ..records import NOT_FOUND
from . import prelude
from .outline import Call, calls_in

Start = Callable[[List[str], Dict[str, str]], Output]

_BROKEN_PIPE = 141
_LONE_COMMAND = re.compile(r"(?!(?:time|exec|command|builtin|coproc|bash)\s)([\w./+-]+)(?:\s|$)")
_REDIRECTED_COMPOUND = re.compile(r"(\bdone|\bfi|\besac|[})]) +\d*[<>]")
_SEVERAL_COMMANDS = re.compile(r"[;&|\n(`]|\b(eval|source)\b|(^|\s)\.\s")
_HARMLESS_TO_EXPAND = re.compile(r"""(?:[\w./~+@"'-]|\$[\w@]|\$\{\w+(?:\[[@\d]+\]|:?-[\w./-]*)?\})+""")
_OPTS_OUT = re.compile(r"\bset\b[^;\n]* \+(\w*e|o +errexit)")
_BASH_SAYS = re.compile(r"^(?:bash|environment): (?:line \d+: )?(.*)\n?\Z", re.MULTILINE)
_FATAL = re.compile("unbound variable$|bad substitution$|readonly variable$|error token is|cannot overwrite existing")


class Rules(NamedTuple):
    stops: bool  # at the first failing command
    has_pipefail: bool
    codes: Optional[Sequence[int]] = (0,)  # that are right for the last command; None for any


class _Note(NamedTuple):
    line_offset: str
    kind: str
    rc: str
    lines: str
    context: str
    command: str

    @property
    def line_numbers(self) -> List[int]:
        return [int(line) + int(self.line_offset) for line in self.lines.split()]


def run(start: Start, script: str, rules: Rules, path: str, env: Dict[str, str]) -> Output:
    """Runs one script.

    `start` runs a program with more variables than `env`. `path` is the start of the names of scratch files.
    """
    # Bash reads no BASH_ENV when it takes itself for sshd's shell and reads .bashrc, or in POSIX mode.
    argv = ["bash", "--norc", *(["-o", "pipefail"] if rules.has_pipefail else []), "-c", "--", script]
    lone = _LONE_COMMAND.match(script)
    if lone and not _SEVERAL_COMMANDS.search(script.strip()) and "2>" not in script:
        output, has_notes = _with_missing(start(argv, {}), lone.group(1)), False
    else:
        output, has_notes = _run_watched(start, argv, rules, path, env)
    if rules.stops and not output.stopped_at and output.rc and (rules.codes is None or output.rc in rules.codes):
        return output._replace(stopped_at=_own_error(start, script, output, has_notes))
    return output


def _with_missing(output: Output, name: str) -> Output:
    """Adds the command that bash says it could not find.

    Most steps are one plain command. What bash says of that is clear enough, which saves them the prelude.
    """
    said = _BASH_SAYS.search(output.stderr) if output.rc == NOT_FOUND else None
    return output._replace(missing=repr(name)) if said and said.group(1).startswith(name + ": ") else output


def _run_watched(start: Start, argv: List[str], rules: Rules, path: str, env: Dict[str, str]) -> Tuple[Output, bool]:
    """Runs a script with the prelude. Returns its output, and whether the prelude noted anything."""
    script = argv[-1]
    calls = calls_in(script)
    with open(path, "wb") as file:
        file.write(to_bytes(_prelude(script, calls, rules, path + ".notes", env)))
    if "POSIXLY_CORRECT" in env:
        argv = ["env", "-u", "POSIXLY_CORRECT", *argv]
    output = start(argv, {"BASH_ENV": re.sub(r"[$`\\]", r"\\\g<0>", path)})
    if output.rc is None:
        return output, False

    fields = _read(path + ".notes").split("\0")
    notes = [_Note(*fields[at : at + 6]) for at in range(0, len(fields) - 6, 6)]
    is_excused = output.rc == _BROKEN_PIPE and os.path.exists(path + ".notes.pipe")
    if is_excused and _BROKEN_PIPE not in (rules.codes or ()) and all(note.kind != "failed" for note in notes):
        output = output._replace(rc=0)
    missing = next((repr(n.command) for n in notes if n.kind == "missing" and not _has_fallback(n, calls)), "")
    stopped_at = _stopped_at(script, calls, notes, output) if rules.stops else ""
    return output._replace(missing=missing, stopped_at=stopped_at), bool(notes)


def _prelude(script: str, calls: List[Call], rules: Rules, notes: str, env: Dict[str, str]) -> str:
    """The prelude for one script.

    A lone command gets no ERR trap, so that bash can become that program in place of starting it.
    """
    watches_failures = rules.stops and bool(_SEVERAL_COMMANDS.search(script.strip()))
    paths = {
        call.lead: f"__smoke_find {'exec' if 'exec' in call.lead.split() else 'run'} {call.word}"
        for call in calls
        if re.search(r"[/$]|\bexec .", call.lead) and _is_safe_to_expand(call.word)
    }
    settings = {
        "notes": notes,
        "codes": "any" if rules.codes is None else " ".join(map(str, rules.codes)),
        "has_traps": "yes" if any(call.name == "trap" for call in calls) else "",
        "has_paths": "yes" if paths else "",
    }
    parts = ["unset BASH_ENV"]
    if env.get("BASH_ENV"):
        parts = [f"BASH_ENV={shlex.quote(env['BASH_ENV'])}", '[[ ! -r $BASH_ENV ]] || . "$BASH_ENV"']
    parts += [f"__smoke_{name}={shlex.quote(value)}" for name, value in settings.items()]
    parts += [prelude.ALWAYS, prelude.BEFORE_COMMANDS if watches_failures or paths else ""]
    if watches_failures:
        parts += [prelude.AT_FAILURES, prelude.AROUND_OWN_TRAP if re.search(r"(?is)\btrap\b.*\bERR\b", script) else ""]
    if "POSIXLY_CORRECT" in env:
        parts.append(f"export POSIXLY_CORRECT={shlex.quote(env['POSIXLY_CORRECT'])}")
    if paths:
        branches = "".join(f"{shlex.quote(lead + ' ')}*) {find};; " for lead, find in paths.items())
        # With -T, functions would also inherit a RETURN trap.
        parts += [
            f'__smoke_look() {{ case "$__smoke_seen " in {branches} esac; }}',
            "" if "RETURN" in script else "set -T",
        ]
        parts.append('builtin trap "$__smoke_debug" DEBUG')
    return "\n".join([*parts, "set -e" if rules.stops else "", "__smoke_ready=", ""])


def _is_safe_to_expand(word: str) -> bool:
    with contextlib.suppress(ValueError):
        return bool(_HARMLESS_TO_EXPAND.fullmatch(word) and shlex.split(word)) and not word.startswith("-")
    return False


def _read(path: str) -> str:
    if not os.path.exists(path):
        return ""
    with open(path, "rb") as file:
        return to_text(file.read(1 << 20))


def _has_fallback(note: _Note, calls: List[Call]) -> bool:
    """Whether a `||` follows the missing command, or the call of a function that ends with it."""
    for name, line in zip([note.command, *note.context.split()], note.line_numbers):
        named = [call for call in calls if call.name == name]
        computed = [call for call in calls if re.search(r"[$`~]|^eval$", call.word)]
        found = _on_line(named, line) or _on_line(computed, line) or named or computed
        if found and all(call.has_fallback for call in found):
            return True
        if not all(call.ends_function for call in found):
            break
    return False


def _on_line(calls: List[Call], line: int) -> List[Call]:
    return [call for call in calls if line in call.lines]


def _stopped_at(script: str, calls: List[Call], notes: List[_Note], output: Output) -> str:
    """The command that stopped the script early, if one did.

    After `set +e`, the script is expected to look at a subshell's exit code itself.
    """
    kinds = ("stopped",) if _OPTS_OUT.search(script) else ("stopped", "cut")
    stops = [note for note in notes if note.kind in kinds]
    own = [note for note in notes if note.kind in ("failed", "deferred")]
    went_on = "ended failed" in " ".join(note.kind for note in notes if note.kind != "missing")
    if own and (own[-1].kind == "failed" or own[-1].rc != str(output.rc) or went_on):
        stops.append(own[-1])
    if not stops:
        return ""
    note = stops[0]
    command = note.command
    said = _BASH_SAYS.search(output.stderr[-2000:])
    if _REDIRECTED_COMPOUND.search(script) and note.context == "1":
        # When such a redirection fails, bash still names the command before it.
        if said and said.group(1).partition(": ")[0] not in command:
            return said.group(1)
        if command.startswith("__smoke_"):
            return script.strip().partition("\n")[0]
    if note.context != "1":  # of a pipeline, bash names only the last stage
        found = [call for call in _on_line(calls, note.line_numbers[0]) if str(call.stages) == note.context]
        found = [call for call in found if command.startswith(call.lead)] or found
        command = found[0].pipeline if found else command
    return command


def _own_error(start: Start, script: str, output: Output, has_notes: bool) -> str:
    """What bash said, if the exit code is that of bash giving up on the script's text. No trap sees that."""
    if output.rc in (1, 2) and ("-c: " in output.stderr or "exec" in script):
        check = start(["bash", "--norc", "-O", "extglob", "-n", "-c", "--", script], {})
        if check.rc:
            return check.stderr.partition("\n")[0].replace("bash: -c: ", "")
    said = _BASH_SAYS.search(output.stderr[-2000:])
    if not said:
        return ""
    is_meant = has_notes or _OPTS_OUT.search(script) or re.search(r"\bexit\b", script)
    if _SEVERAL_COMMANDS.search(script.strip()) and not is_meant:
        return said.group(1)
    variable = re.escape(said.group(1).partition(":")[0])
    return said.group(1) if _FATAL.search(said.group(1)) or re.search(rf"\$\{{{variable}:?\?", script) else ""
