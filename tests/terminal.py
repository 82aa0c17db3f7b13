"""Drive the console through a pseudo-terminal, as a person at the keyboard would."""

import os
import re
import sys

import pexpect

PYLEARNER = [sys.executable, "-m", "pylearner"]
_ESCAPES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|\r")
_PROMPT = r"\n(\x1b\[0m)?(\[\w+\]  )?\?- $"


class Terminal:
    def __init__(self, words, folder, term="xterm"):
        # Prolog saves its history under the home folder.
        environment = {**os.environ, "TERM": term, "HOME": str(folder), "XDG_CONFIG_HOME": str(folder)}
        program, *arguments = map(str, words)
        self.child = pexpect.spawn(
            program, arguments, cwd=folder, env=environment, encoding="utf-8", timeout=120, dimensions=(50, 400)
        )
        self.child.delaybeforesend = None
        self.greeting = self.output()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)

    def output(self, until=_PROMPT):
        self.child.expect(until)
        return _ESCAPES.sub("", self.child.before).rstrip()

    def ask(self, query, until=_PROMPT):
        """Type a line, and return what is printed below it."""
        self.child.sendline(query)
        return self.output(until).partition("\n")[2]

    def press(self, keys, until=_PROMPT):
        self.child.send(keys)
        return self.output(until)

    def leave(self, keys="halt.\n"):
        """Return the last output and the status."""
        printed = self.press(keys, until=pexpect.EOF)
        self.child.close()
        return printed, self.child.exitstatus
