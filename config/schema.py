"""Brings the database's schema up to date."""

from collections.abc import Iterator
from contextlib import contextmanager

import pgtrigger
from django.apps import apps
from django.contrib.postgres.operations import CreateExtension
from django.core.management import call_command
from django.db import connection, migrations, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils.version import get_version_tuple

from config import database
from config.embedded.home import SetupError

# Django's own, which have hand-written steps and point at no model of ours.
REPLAYED = {"auth", "contenttypes"}
MIN_PGVECTOR = (0, 8)  # For `hnsw.iterative_scan`.


def check_pgvector() -> None:
    """An older one fails only at the first search, so say so before anything starts."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT coalesce(installed_version, default_version) FROM pg_available_extensions "
            "WHERE name = 'vector'"
        )
        (version,) = cursor.fetchone() or ("",)
    if get_version_tuple(version) < MIN_PGVECTOR:
        raise SetupError(
            f"Staffroom needs pgvector {'.'.join(map(str, MIN_PGVECTOR))} or later, and this "
            f"database has {version or 'none'}. Install it on the PostgreSQL server. If the "
            "database had an older one, then run ALTER EXTENSION vector UPDATE in it."
        )


def migrate() -> None:
    check_pgvector()
    if not _unapplied():
        return
    with one_at_a_time():
        own = [migration for migration in _unapplied() if migration.app_label not in REPLAYED]
        if not connection.introspection.table_names() and all(map(_follows_from_models, own)):
            _create_from_models(own)
        call_command("migrate", verbosity=0, skip_checks=True)


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Processes that start together, on any machine, queue here."""
    with connection.cursor() as cursor:
        cursor.execute("SET lock_timeout = 0")  # Another's migration may take long.
        cursor.execute("SELECT pg_advisory_lock(hashtext('migrate'))")
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(hashtext('migrate'))")
            database.limit_lock_waits(connection.connection)


def _unapplied() -> list[migrations.Migration]:
    executor = MigrationExecutor(connection)
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    return [migration for migration, _backwards in plan]


def _follows_from_models(migration: migrations.Migration) -> bool:
    """A step that only changes stored rows is marked elidable: an empty database has none."""
    return not any(
        isinstance(operation, migrations.RunPython | migrations.RunSQL) and not operation.elidable
        for operation in migration.operations
    )


@transaction.atomic
def _create_from_models(plan: list[migrations.Migration]) -> None:
    """Make an empty database's tables directly, which is far quicker than replaying migrations.

    A replay rebuilds every related model for each operation, and here all models are related.
    A test checks that both ways give the same schema.
    """
    executor = MigrationExecutor(connection)
    executor.migrate([node for node in executor.loader.graph.leaf_nodes() if node[0] in REPLAYED])
    with connection.schema_editor() as editor:
        for operation in (operation for migration in plan for operation in migration.operations):
            if isinstance(operation, CreateExtension):
                editor.execute(
                    f"CREATE EXTENSION IF NOT EXISTS {editor.quote_name(operation.name)}"
                )
        for model in apps.get_models():
            if model._meta.app_label not in REPLAYED and model._meta.can_migrate(connection):
                editor.create_model(model)
    pgtrigger.install()
    for migration in plan:
        executor.record_migration(migration)
