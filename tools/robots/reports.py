"""Turns what a vehicle says into the progress of its task."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from approvals.models import Notification
from approvals.notifications import notify
from audit import log
from orgchart import assignments, background
from orgchart.models import Employee, Task
from tools.robots import vda5050
from tools.robots.models import Vehicle
from tools.robots.vda5050 import Connection, State

# The standard has a vehicle report at least every 30 seconds.
SILENCE = timedelta(seconds=90)
CALL_OFF = "tools.robots.tasks.call_off"
Status = Task.Status


def connection_changed(robot: Employee, message: Connection) -> None:
    with log.atomic():
        vehicle = Vehicle.locked_for(robot.pk)
        if message.connection_state == "ONLINE":
            vehicle.is_online, vehicle.heard_at = True, timezone.now()
            vehicle.save()
        else:
            _lose(vehicle)


def state_changed(robot: Employee, state: State) -> None:
    with log.atomic():
        vehicle = Vehicle.locked_for(robot.pk)
        vehicle.is_online, vehicle.heard_at = True, timezone.now()
        vehicle.last_node = state.last_node_id[:200]
        vehicle.charge = state.power_supply.state_of_charge
        if task := _task_of(vehicle):
            if not task.is_finished:
                task = _follow(vehicle, task, state)
            if task.is_finished and state.order_id == str(task.pk) and state.node_states:
                background.send(CALL_OFF, task.pk)
            elif task.is_finished:
                vehicle.task = None
        vehicle.save()


def notice_silence() -> None:
    def lose_if_silent(vehicle: Vehicle) -> None:
        with log.atomic():
            if still := silent.locked().filter(pk=vehicle.pk).first():
                _lose(still)

    silent = Vehicle.objects.filter(is_online=True, heard_at__lt=timezone.now() - SILENCE)
    background.for_each(silent, lose_if_silent)


def _task_of(vehicle: Vehicle) -> Task | None:
    return Task.objects.locked().get(pk=vehicle.task_id) if vehicle.task_id else None


def _lose(vehicle: Vehicle) -> None:
    """A vehicle that loses its connection drives on, so the task has not failed."""
    vehicle.is_online = False
    vehicle.save()
    if (task := _task_of(vehicle)) and not task.is_finished:
        text = _("The connection to %s was lost. It may still be moving.") % vehicle
        _report(task, task.status, text, warn=True)


def _follow(vehicle: Vehicle, task: Task, state: State) -> Task:
    if state.order_id == str(task.pk):
        status, text = _progress(task, state)
        return _report(task, status, text, warn=status == Status.FAILED)
    if refusals := [str(error) for error in state.errors if error.is_about(str(task.pk))]:
        text = _("The vehicle refused the order: %s") % "; ".join(refusals)
        return _report(task, Status.FAILED, text, warn=True)
    if vehicle.ordered_at and vehicle.ordered_at < timezone.now() - SILENCE:
        text = _("%s does not report this order. See where it is, then end the task.") % vehicle
        return _report(task, task.status, text, warn=True)
    return task


def _progress(task: Task, state: State) -> tuple[str, str]:
    nodes = vda5050.order(str(task.pk), task.payload)["nodes"]
    ordered = {action["actionId"] for node in nodes for action in node["actions"]}
    actions = [action for action in state.action_states if action.action_id in ordered]
    faults = [
        *(str(error) for error in state.errors if error.ends_the_order),
        *(a.action_result or a.action_type for a in actions if a.action_status == "FAILED"),
    ]
    place = {"node": state.last_node_id, "cause": "; ".join(faults)}
    if faults:
        return Status.FAILED, _("It failed at %(node)s: %(cause)s") % place
    finished = {action.action_id for action in actions if action.action_status == "FINISHED"}
    if state.node_states or state.edge_states or finished != ordered:
        warnings = [str(error) for error in state.errors]
        return Status.STARTED, " ".join([_("It has reached %(node)s.") % place, *warnings])
    last = nodes[-1]
    if (state.last_node_id, state.last_node_sequence_id) != (last["nodeId"], last["sequenceId"]):
        return Status.FAILED, _("It gave up the order at %(node)s.") % place
    return Status.DONE, _("It has finished, at %(node)s.") % place


def _report(task: Task, status: str, text: str, *, warn: bool) -> Task:
    if (task.status, task.report) == (status, text := text[:4000]):
        return task
    if warn:
        notify([task.assigner], Notification.Kind.WARNING, f"{task}: {text}", f"/tasks/{task.pk}/")
    return assignments.report(task, status, by=task.assignee, text=text)
