"""Importing a whole package, to check that every file in it loads."""

import importlib
import pkgutil


def load_package(name: str) -> None:
    package = importlib.import_module(name)
    for module in pkgutil.walk_packages(package.__path__, f"{name}."):
        importlib.import_module(module.name)
