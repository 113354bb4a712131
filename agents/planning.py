"""The CEO agent's reading of a request."""

from django.utils.translation import gettext as _

from agents.models import Run
from agents.outcomes import Decline, Planning


def decide(run: Run) -> Planning:
    return Decline(_("No playbook matches this request."))
