"""The `staffroom` command: Django's management commands, with the services they need."""

import os
import signal
import sys

from django.core.management import execute_from_command_line, load_command_class

from config.embedded import services
from config.embedded.home import Home, SetupError

NEED_NO_SERVICES = {"help", "version", "check", "makemessages", "compilemessages"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    words = sys.argv[1:]
    try:
        if words[:1] == ["up"]:
            # It only watches its children. The apps would take up memory for as long as it runs.
            load_command_class("config", "up").run_from_argv(sys.argv)
            return
        if not words or words[0] in NEED_NO_SERVICES or {"-h", "--help", "--version"} & set(words):
            execute_from_command_line()
            return
        home = Home.from_environment()
        os.environ["STAFFROOM_HOME"] = str(home.path)
        with services.running(home):
            execute_from_command_line()
    except SetupError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
