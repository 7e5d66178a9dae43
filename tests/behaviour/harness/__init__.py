"""Runs the real programs for the behaviour tests. The fixtures are in conftest.py."""
from .api import Api, Response
from .nats import Message, Nats
from .programs import BIN, ROOT, SANITIZED, clean_environment, run_cli
from .replica import replica
from .site import Reply, Request, Site
from .stack import SERVICES, Stack
from .wait import wait_for

__all__ = ["Api", "BIN", "Message", "Nats", "ROOT", "Reply", "Request", "Response", "SANITIZED", "SERVICES",
           "Site", "Stack", "clean_environment", "replica", "run_cli", "wait_for"]
