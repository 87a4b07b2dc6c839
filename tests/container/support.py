"""What scripts/check_container has built, and the compose files as Compose reads them."""

import json
import os
import subprocess
from contextlib import suppress
from functools import cache

import psutil

from tests.support.servers import ROOT, wait_until
from tests.support.services import program

IMAGE = "localhost/trash"
MANUAL = (ROOT / "docs/running/container.md").read_text("utf-8")
PASSWORD = "p@ss/word: 100%"
NEEDS = {"caddy": {"DOMAIN": "trash.example.org"}, "postgresql": {"POSTGRES_PASSWORD": PASSWORD}}


def output_of(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, timeout=300, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout.strip()


def compose_config(folder, settings):
    """On copies of the files, with these settings in .env."""
    for file in ROOT.glob("compose*.yaml"):
        if not (folder / file.name).exists():
            (folder / file.name).write_bytes(file.read_bytes())
    if settings:
        (folder / ".env").write_text("".join(f"{k}={v}\n" for k, v in settings.items()))
    command = [program("docker-compose"), "config", "--format=json"]
    environment = {"HOME": str(folder), "PATH": os.defpath}
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def composed(folder, *parts, **settings):
    for part in parts:
        settings = NEEDS[part] | settings
    if parts:
        settings["COMPOSE_FILE"] = files_for(*parts)
    result = compose_config(folder, settings)
    assert (result.returncode, result.stderr) == (0, "")
    return json.loads(result.stdout)


def files_for(*parts):
    return ":".join(["compose.yaml", *(f"compose.{part}.yaml" for part in parts)])


@cache
def image():
    return json.loads(output_of("buildah", "inspect", "--type=image", IMAGE))["Docker"]["config"]


class Container:
    """buildah applies the image's user, folder and environment. The rest is read from it here."""

    def __init__(self, volume, **environment):
        self.volume, self.environment = volume, environment
        (port,) = image()["ExposedPorts"]
        self.url = f"http://127.0.0.1:{port.removesuffix('/tcp')}"
        (self.mount_point,) = image()["Volumes"]
        self.name = output_of("buildah", "from", "--pull-never", IMAGE)
        # Or buildah would mount a volume of its own over ours.
        output_of("buildah", "config", f"--volume={self.mount_point}-", self.name)
        self.log = volume.with_name("output")
        self.process = None

    def fill_volume(self):
        """As Docker does with a new one, owner and mode included."""
        files = output_of("buildah", "mount", self.name)
        output_of("cp", "--archive", files + self.mount_point, self.volume)

    def command(self, *command):
        options = [f"--env={name}={value}" for name, value in self.environment.items()]
        options += [f"--volume={self.volume}:{self.mount_point}", "--cap-drop=all"]
        return ["buildah", "run", *options, self.name, "--", *command]

    def exec(self, *command):
        options = {"stdin": subprocess.DEVNULL, "capture_output": True, "text": True}
        return subprocess.run(self.command(*command), timeout=300, **options)

    def does(self, *command):
        return output_of(*self.command(*command), stdin=subprocess.DEVNULL)

    def health(self):
        kind, *command = image()["Healthcheck"]["Test"]
        assert kind == "CMD"
        return self.exec(*command).returncode

    def start(self):
        with self.log.open("w") as log:
            command = self.command(*image()["Entrypoint"], *image()["Cmd"])
            self.process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )

        def has_greeted():
            assert self.process.poll() is None, self.output()
            return "Trash is at" in self.output()

        wait_until(has_greeted, 300)
        wait_until(lambda: self.health() == 0, 120)

    def first_process(self):
        """The one that Docker would signal."""
        below = psutil.Process(self.process.pid).children(recursive=True)
        return next(each for each in below if "buildah" not in each.cmdline()[0])

    def stop(self):
        """Returns the exit code."""
        self.first_process().terminate()
        code = self.process.wait(60)
        assert "Traceback" not in self.output(), self.output()
        return code

    def output(self):
        return self.log.read_text("utf-8")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process and self.process.poll() is None:
            for each in psutil.Process(self.process.pid).children(recursive=True)[::-1]:
                with suppress(psutil.NoSuchProcess):
                    each.kill()
            self.process.wait()
        output_of("buildah", "rm", self.name)
