"""Carries out the Dockerfile's steps in a folder, for machines with no Docker engine."""

import json
import re
import shlex
import shutil
from dataclasses import dataclass, field
from pathlib import Path
from string import Template

from programs import CHECKOUT, output


def read_stages():
    """Each stage's name, with its parent and its (instruction, argument) steps."""
    stages = {}
    for line in (CHECKOUT / "docker/Dockerfile").read_text().replace("\\\n", " ").splitlines():
        instruction, _, argument = line.partition(" ")
        if instruction == "FROM":
            parent, name = argument.split(" AS ")
            stages[name] = (parent, [])
        elif stages and instruction.isupper():
            stages[name][1].append((instruction, argument))
    return stages


@dataclass
class Image:
    env: dict
    folder: Path
    user: str = "root"
    port: int | None = None
    commands: dict = field(default_factory=dict)


def build(stage, root, context, base_env):
    """`root` stands for the image's /opt and /src, and `base_env` for the base image."""
    stages = read_stages()
    if stage not in stages:
        return Image(dict(base_env), root)
    parent, steps = stages[stage]
    image = build(parent, root, context, base_env)
    for instruction, written in steps:
        argument = re.sub(r"(?<![\w/])/(?=opt/|src/)", f"{root}/", written)
        match instruction, argument.split():
            case "ENV", _:
                words = shlex.split(Template(argument).substitute(image.env))
                image.env |= dict(word.split("=", 1) for word in words)
            case "WORKDIR", [folder]:
                image.folder = Path(folder)
                image.folder.mkdir(parents=True)
            case "COPY", [flag, source, target] if flag.startswith("--from="):
                assert Path(source) == Path(target) == root / "opt/hmn"
                build(flag.removeprefix("--from="), root, context, base_env)
                shutil.rmtree(root / "src")
            case "COPY", [*sources, target]:
                for source in sources:
                    copy = shutil.copytree if (context / source).is_dir() else shutil.copy
                    copy(context / source, image.folder / target)
            case "RUN", _:
                output("sh", "-c", argument, cwd=image.folder, env=image.env)
            case "USER", [user]:
                image.user = user
            case "EXPOSE", [port]:
                image.port = int(port)
            case "HEALTHCHECK" | "ENTRYPOINT" | "CMD", _:
                image.commands[instruction] = json.loads(argument[argument.index("[") :])
            case _:
                assert instruction == "ARG", f"{instruction} is not carried out here"
    return image
