import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from pydantic import TypeAdapter, ValidationError

from audit import verification
from config.management import base
from orgchart.models import Tenant

CHECKPOINTS = TypeAdapter(list[verification.Checkpoint])


class Command(base.Command):
    help = "Verify the audit chains, or print a checkpoint to keep elsewhere."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("action", choices=["verify", "checkpoint"])
        parser.add_argument("--checkpoint", type=Path, help="also verify against this file")

    def handle(self, *args: Any, action: str, checkpoint: Path | None, **options: Any) -> None:
        if action == "checkpoint":
            heads = CHECKPOINTS.dump_python(verification.checkpoints(), mode="json")
            self.stdout.write(json.dumps(heads, indent=2))
            return
        kept = {point.tenant_id: point for point in read_checkpoints(checkpoint)}
        slugs = dict(Tenant.objects.values_list("pk", "slug"))
        for tenant_id in sorted({*slugs, *kept, *verification.tenants_with_events()}):
            name = slugs.get(tenant_id, tenant_id)
            try:
                length = verification.verify(tenant_id, kept.get(tenant_id), self.show_progress)
            except verification.BrokenChain as error:
                raise CommandError(f"{name}: {error}") from error
            self.stdout.write(f"{name}: {length:,} events, chain whole.")

    def show_progress(self, events: int) -> None:
        self.stderr.write(f"{events:,} events checked ...", style_func=str)


def read_checkpoints(path: Path | None) -> list[verification.Checkpoint]:
    try:
        return CHECKPOINTS.validate_json(path.read_bytes()) if path else []
    except (OSError, ValidationError) as error:
        raise CommandError(f"{path} is not a readable checkpoint: {error}") from error
