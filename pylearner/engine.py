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
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from importlib import import_module, util
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from pylearner.errors import InputError, InternalError, PylearnerError, SetupError
from pylearner.terms import Term, Value, atom, compound, encode

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the Prolog sources inside the package, and a checkout has them beside it.
PROLOG_FOLDER = (_PACKAGE if (_PACKAGE / "prolog").is_dir() else _PACKAGE.parent) / "prolog"
INSTALL_HINT = (
    "SWI-Prolog was not found. Install version 9 or later with `sudo apt-get install swi-prolog-nox` (Debian, Ubuntu), "
    "`sudo dnf install swi-prolog-nox` (Fedora) or `brew install swi-prolog` (macOS)."
)


@dataclass(frozen=True)
class Source:
    """Prolog text, and the name that messages give it."""

    text: str
    name: str


class OutOfTimeError(PylearnerError):
    """The processor time that `time_limit` allowed has run out."""


def _start_prolog() -> None:
    """Importing pyswip starts Prolog with the user's init file and packs, which may print or change how files read.

    So Prolog is first started without them, by pyswip's bindings alone. The rest of pyswip finds it running.
    """
    if "pyswip" in sys.modules:
        return
    spec = util.find_spec("pyswip")
    if spec is None or spec.loader is None:
        raise ImportError("the Python package pyswip is not installed")
    package = sys.modules["pyswip"] = util.module_from_spec(spec)
    words, sys.argv = sys.argv, []  # pyswip fails on a command line that is not UTF-8, though it makes no use of it.
    try:
        _initialise(import_module("pyswip.core"))
        spec.loader.exec_module(package)
    except Exception:
        del sys.modules["pyswip"]
        raise
    finally:
        sys.argv = words


def _initialise(core: Any) -> None:
    options = ["swipl", "-q", "--no-signals", "-f", "none", "--no-packs"]
    if home := core.SWI_HOME_DIR:
        if not any(Path(home).glob("boot*.prc")):  # Prolog would abort the whole process.
            raise ImportError(f"{home} is not its home folder, which holds boot.prc")
        options.append(f"--home={home}")
    core.PL_initialise(len(options), options)


def _setup_message(error: Exception) -> str:
    if type(error).__name__ == "SwiPrologNotFoundError":  # The class cannot be imported where it is raised.
        return INSTALL_HINT
    chosen = [f"{name}={os.environ[name]}" for name in ("LIBSWIPL_PATH", "SWI_HOME_DIR") if name in os.environ]
    return f"cannot start SWI-Prolog: {error}" + (f" (the environment sets {' and '.join(chosen)})" if chosen else "")


class _Prolog:
    """The embedded Prolog. Only the engine's thread may use it, except for `interrupt`."""

    def __init__(self) -> None:
        try:
            _start_prolog()
            from pyswip import core, prolog
        except Exception as error:  # pyswip raises plain Exception too
            raise SetupError(_setup_message(error)) from error
        atexit.unregister(core.cleanupProlog)
        self._core = core
        self._queries = prolog.Prolog
        self._domain: Source | None = None
        self._policy: Source | None = None
        # A program that imported pyswip itself may have changed how our sources would read.
        list(self._queries.query("set_prolog_flag(double_quotes, string)"))
        list(self._queries.query(f"use_module({atom(str(PROLOG_FOLDER / 'api.pl'))}, [])"))
        self._serve = core.PL_predicate("serve", 2, "pyl_api")

    def call(self, service: str, goal: str, domain: Source | None, policy: Source | None) -> Any:
        if domain is not None and domain != self._domain:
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
            if (deadline := _deadline.get()) is not None:
                while time.process_time() < deadline:
                    if wait([future], timeout=0.05).done:
                        return future.result()
                raise OutOfTimeError("the limit on processor time was reached")
            return future.result()
        except (KeyboardInterrupt, OutOfTimeError):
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
_deadline: ContextVar[float | None] = ContextVar("deadline", default=None)


def call(service: str, name: str, *arguments: Value, domain: Source | None = None, policy: Source | None = None) -> Any:
    """Call `name` of prolog/api/`service`.pl, and return its answer as decoded JSON.

    Without `domain` or `policy`, whatever is installed stays so.
    """
    goal: Term = compound(name, map(encode, arguments))
    return _started().run(lambda prolog: prolog.call(service, goal, domain, policy))


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Once the process has computed for this long, calls in the block are stopped with OutOfTimeError."""
    token = _deadline.set(time.process_time() + seconds)
    try:
        yield
    finally:
        _deadline.reset(token)


def start_afresh() -> None:
    """Install the next call's domain anew, so that Prolog knows no predicate of an earlier problem or policy."""
    _started().run(_Prolog.forget)


def _started() -> _Engine:
    global _engine
    with _starting:
        _engine = _engine or _Engine()
        return _engine
