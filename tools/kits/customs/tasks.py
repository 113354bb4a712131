from contextlib import suppress

from celery import shared_task

from memory.embeddings import EmbeddingsUnavailable
from orgchart import background
from tools.kits.customs import publications
from tools.kits.customs.hs import index


@shared_task
def index_nomenclature(tenant_id: str) -> None:
    with background.working_for(tenant_id), suppress(EmbeddingsUnavailable):
        index.prepare()


@shared_task
def read_publications() -> None:
    background.for_each(publications.due(), publications.refresh, limit=20)
