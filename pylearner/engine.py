"""The bridge to SWI-Prolog, and the only importer of pyswip.

Prolog runs on one thread of its own. That serialises calls from several Python threads, and leaves the
caller free to take Ctrl-C at once. Prolog holds one domain and one policy at a time; each call says which
it needs, and they are installed when they differ from the last call's.
"""

from __future__ import annotations

import atexit
import ctypes
import json
import os
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from pylearner.errors import InputError, InternalError, PylearnerError, SetupError
from pylearner.terms import Term, Value, atom, compound, encode

PROLOG_FOLDER = (Path(__file__).parent / "prolog").resolve()
INSTALL_HINT = (
    "SWI-Prolog 9 was not found. Install it with `sudo apt-get install swi-prolog-nox` (Debian, Ubuntu), "
    "`sudo dnf install pl` (Fedora) or `brew install swi-prolog` (macOS)."
)


@dataclass(frozen=True)
class Source:
    """Prolog text, and the name that messages give it."""

    text: str
    name: str


class _Prolog:
    """The embedded Prolog. Only the engine's thread may use it, except for `interrupt`."""

    def __init__(self) -> None:
        try:
            from pyswip import core, prolog
        except Exception as error:  # pyswip has no one exception for a missing Prolog
            raise SetupError(INSTALL_HINT) from error
        atexit.unregister(core.cleanupProlog)
        self._core = core
        self._queries = prolog.Prolog
        self._domain: Source | None = None
        self._policy: Source | None = None
        # A personal init file has been loaded by now, and may have changed how our sources would read.
        list(self._queries.query("set_prolog_flag(double_quotes, string)"))
        list(self._queries.query(f"use_module({atom(str(PROLOG_FOLDER / 'api.pl'))}, [])"))
        self._serve = core.PL_predicate("serve", 2, "pyl_api")

    def call(self, service: str, goal: str, domain: Source, policy: Source | None) -> Any:
        if domain != self._domain:
            self.forget()
            self._request("world", compound("use_domain", [encode(domain.text), encode(domain.name)]))
            self._domain = domain
        if policy is not None and policy != self._policy:
            self._policy = None
            self._request("solving", compound("use_policy", [encode(policy.text), encode(policy.name)]))
            self._policy = policy
        return self._request(service, goal)

    def forget(self) -> None:
        self._domain = self._policy = None

    def interrupt(self) -> None:
        list(self._queries.query("thread_signal(main, pyl_api:interrupt)"))

    def _request(self, service: str, goal: str) -> Any:
        core = self._core
        request = f"request({service}, {goal})".encode(errors="replace")
        frame = core.PL_open_foreign_frame()
        try:
            arguments = core.PL_new_term_refs(2)
            core.PL_put_chars(arguments, core.PL_STRING | core.REP_UTF8, len(request), request)
            text = ctypes.c_char_p()
            if not core.PL_call_predicate(None, core.PL_Q_NODEBUG | core.PL_Q_CATCH_EXCEPTION, self._serve, arguments):
                raise InternalError("internal error: Prolog gave no reply")
            with core.PL_STRINGS_MARK():  # Otherwise Prolog keeps the text of every reply for ever.
                core.PL_get_chars(arguments + 1, ctypes.byref(text), core.CVT_STRING | core.REP_UTF8)
                reply = json.loads(text.value or b"")
        finally:
            core.PL_discard_foreign_frame(frame)
        if "answer" in reply:
            return reply["answer"]
        if "refused" in reply:
            raise InputError(reply["refused"])
        # The call may have stopped halfway through changing what is installed.
        self.forget()
        raise InternalError(f"internal error: {reply.get('fault', 'interrupted')}, in {goal[:60]}")


class _Engine:
    """The thread that owns Prolog, and its queue of jobs."""

    def __init__(self) -> None:
        self._process = os.getpid()
        self._jobs: SimpleQueue[tuple[Callable[[_Prolog], Any], Future[Any]]] = SimpleQueue()
        self._prolog: _Prolog | None = None
        threading.Thread(target=self._work, name="prolog", daemon=True).start()

    def _work(self) -> None:
        while True:
            job, future = self._jobs.get()
            if future.set_running_or_notify_cancel():
                try:
                    self._prolog = self._prolog or _Prolog()
                    future.set_result(job(self._prolog))
                except BaseException as error:
                    future.set_exception(error)

    def run(self, job: Callable[[_Prolog], Any]) -> Any:
        if os.getpid() != self._process:
            raise PylearnerError("Prolog does not survive a fork; start worker processes with the 'spawn' method")
        future: Future[Any] = Future()
        try:
            self._jobs.put((job, future))
            return future.result()
        except KeyboardInterrupt:
            if not future.cancel():
                self._stop(future)
            raise

    def _stop(self, future: Future[Any]) -> None:
        """A signal that falls between two of a job's requests is lost, so repeat it. Never keep the user waiting."""
        for _ in range(10):
            if self._prolog and not future.done():
                self._prolog.interrupt()
            if wait([future], timeout=0.04).done:
                return


_engine: _Engine | None = None
_starting = threading.Lock()


def call(service: str, name: str, *arguments: Value, domain: Source, policy: Source | None = None) -> Any:
    """Call `name` of prolog/api/`service`.pl, and return its answer as decoded JSON."""
    goal: Term = compound(name, map(encode, arguments))
    return _started().run(lambda prolog: prolog.call(service, goal, domain, policy))


def start_afresh() -> None:
    """Install the next call's domain anew, so that Prolog knows no predicate of an earlier problem or policy."""
    _started().run(_Prolog.forget)


def _started() -> _Engine:
    global _engine
    with _starting:
        _engine = _engine or _Engine()
        return _engine
