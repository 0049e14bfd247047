"""Runs manage.py in a fork of a process that has imported what needs no settings, which is most of a start's time."""

import atexit
import multiprocessing
import os
import subprocess
import sys
from pathlib import Path

FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload([__name__, "psycopg", "tests.imported_early"])


class Fork:
    """Takes the place of a `subprocess.Popen` whose output goes to files."""

    def __init__(self, command, *, env, cwd, stdout, stderr):
        self.args = [str(word) for word in command[1:]]
        self.process = FORKS.Process(target=manage, args=(self.args, env, cwd, stdout.name, stderr.name))
        self.process.start()
        self.pid, self.terminate, self.kill = self.process.pid, self.process.terminate, self.process.kill

    @property
    def returncode(self):
        return self.process.exitcode

    def poll(self):
        return self.returncode

    def wait(self, timeout=None):
        self.process.join(timeout)
        if self.returncode is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode


def manage(arguments, environment, folder, *outputs):
    from django.conf import settings

    # Again, since multiprocessing keeps quiet if it could not import it.
    import tests.imported_early  # noqa: F401
    from config.cli import main

    assert not settings.configured, "Something in tests/imported_early.py reads the settings."
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)
    for number, path in enumerate(outputs, 1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND), number)
    sys.argv, sys.path[0] = arguments, str(Path(arguments[0]).parent)
    try:
        main()
    finally:
        # multiprocessing would end the process without them.
        atexit._run_exitfuncs()


def end_all():
    """Python would wait at exit for a server that a failed test left running."""
    for process in FORKS.active_children():
        process.kill()
