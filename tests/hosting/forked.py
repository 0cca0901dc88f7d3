"""`concede serve` as a real process that starts at once, by forking one that has done the importing."""

import multiprocessing
import os
import resource
import signal
import sys

from tests.servers import Server, eventually

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["app.cli", "psycopg", "pytest", "tests.hosting.forked"])


class Forked(Server):
    """With `disk`, no file can grow past that many bytes until `free_disk`."""

    def __init__(self, database_url, *arguments, disk=None, wait=True, **settings):
        self._disk, self._wait = disk, wait
        super().__init__(database_url, *arguments, **settings)

    def start(self):
        arguments = ["serve", "--port", str(self.port), "--database-url", self.database_url, *self._arguments]
        self._output.touch()
        self.process = _Process(
            target=_serve, args=(arguments, os.environ | self._settings, self._output, self._disk)
        )
        self.process.start()
        if self._wait:
            self.wait()

    def wait(self):
        eventually(self._answers, seconds=300)  # workers do their own importing

    def free_disk(self):
        os.kill(self.process.pid, signal.SIGUSR1)


class _Process(_FORKS.Process):
    """With the words that `Server` knows from Popen."""

    def poll(self):
        return self.exitcode

    def wait(self, seconds=None):
        self.join(seconds)
        assert self.exitcode is not None, "It is still running."
        return self.exitcode


def _serve(arguments, environment, output, disk):
    from app.cli import main

    os.environ.clear()
    os.environ.update(environment)
    with output.open("a") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    if disk:
        before = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (disk, before[1]))
        signal.signal(signal.SIGUSR1, lambda *_: resource.setrlimit(resource.RLIMIT_FSIZE, before))
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # under nohup it is inherited as ignored
    sys.stdin = None  # a fork's is not one that workers could inherit
    sys.argv = ["concede", *arguments]
    main()
