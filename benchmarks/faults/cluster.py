"""Two api processes and two workers on one campaign."""

import httpx

from benchmarks.rig.installation import Installation, Process
from benchmarks.rig.servers import eventually, free_port
from formats.backups.archives import back_up


class Cluster:
    def __init__(self, installation: Installation) -> None:
        self.installation, self.application = installation, installation.application
        self.backup = installation.folder / "opening.zip"
        with self.backup.open("wb") as file:
            (self.backed_up,) = back_up(self.application, file)
        self.ports = [free_port(), free_port()]
        self.apis = [installation.start("serve", "--port", port) for port in self.ports]
        self.workers = [installation.start("worker") for _ in range(2)]
        self._started = len(self.workers)
        self._killed: set[Process] = set()
        self.mend()

    @property
    def urls(self) -> list[str]:
        return [f"http://127.0.0.1:{port}" for port in self.ports]

    def kill(self, *processes: Process) -> None:
        self._killed.update(processes)
        for process in processes:
            process.kill()
        for process in processes:
            process.wait()

    def mend(self) -> None:
        """Start again what was killed, and wait until it is up. Nothing else may have died."""
        died = [process.args for process in {*self.apis, *self.workers} - self._killed if process.poll() is not None]
        assert not died, f"these ended by themselves: {died}"
        for index, port in enumerate(self.ports):
            if self.apis[index] in self._killed:
                self.apis[index] = self.installation.start("serve", "--port", port)
        for index, worker in enumerate(self.workers):
            if worker in self._killed:
                self.workers[index] = self.installation.start("worker")
                self._started += 1
        eventually(lambda: self.installation.workers_started() >= self._started)
        with httpx.Client(trust_env=False) as client:
            eventually(lambda: all(client.get(f"{url}/healthz") for url in self.urls), ignoring=httpx.TransportError)
