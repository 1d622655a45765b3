"""The Jinja environment for pages and maps, with autoescaping, strict undefined names and a bytecode cache."""

from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined


def create_environment(template_directories: Sequence[Path]) -> Environment:
    """Return an environment that loads each template from the first of `template_directories` that contains it."""
    return Environment(
        loader=FileSystemLoader(template_directories),
        extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols"],
        autoescape=True,
        auto_reload=False,
        optimized=False,  # Constant folding costs more at compile time than it saves in a build.
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        bytecode_cache=FileSystemBytecodeCache(pattern="fasti-%s.cache"),
    )
