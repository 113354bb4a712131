import logging

from celery import shared_task

from tools.kits.base.rates import feeds

logger = logging.getLogger(__name__)


@shared_task
def refresh_rates() -> None:
    """Asked often, so that a new installation or a failed fetch does not wait half a day."""
    if feeds.is_due():
        try:
            feeds.refresh()
        except feeds.FeedError as error:
            logger.warning("Exchange rates were not refreshed. %s", error)
