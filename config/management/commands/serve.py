import gc
import logging
import os
import socket
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from config.celery import QUEUES, app


class Command(BaseCommand):
    help = "Run one process: a web server, a worker or the scheduler. SIGTERM stops it cleanly."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("process", choices=["web", "worker", "scheduler"])
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--queue", choices=QUEUES, help="a worker's only queue; else both")

    def handle(self, *args: Any, process: str, **options: Any) -> None:
        logging.captureWarnings(True)
        gc.freeze()  # What is loaded by now lives for good; collections need not walk it.
        if process == "web":
            self.serve_web(options["host"], options["port"])
        elif process == "worker":
            app.Worker(
                hostname=f"{options['queue'] or 'all'}-{os.getpid()}@{socket.gethostname()}",
                queues=[options["queue"]] if options["queue"] else QUEUES,
                pool="threads",
                concurrency=settings.STAFFROOM_WORKER_THREADS,
                quiet=True,
                without_mingle=True,
                without_gossip=True,
                without_heartbeat=True,
            ).start()
        else:
            # Every scheduled task is safe to repeat, so the schedule needs no file.
            app.Beat(scheduler="celery.beat:Scheduler", quiet=True).run()

    def serve_web(self, host: str, port: int) -> None:
        import uvicorn  # Workers need not carry it.

        uvicorn.run(
            "config.asgi:application",
            host=host,
            port=port,
            log_config=None,
            access_log=False,
            timeout_graceful_shutdown=10,
        )
