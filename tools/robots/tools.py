from typing import Annotated, Any

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import BeforeValidator, Field

from orgchart.actors import Actor
from orgchart.models import Employee, RobotProfile, Task
from tools import registry
from tools.answers import Result
from tools.definition import Arguments, Commits, SendTool
from tools.errors import Forbidden, NeedsValue, ToolError
from tools.fields import Line
from tools.pipeline import Intent, checks
from tools.pipeline.proposal import Proposal
from tools.previews import Effect, Preview, facts
from tools.references import Ref
from tools.robots import orders
from tools.robots.models import Vehicle

Name = Annotated[Line, Field(min_length=1)]


class Position(Arguments):
    x: float
    y: float
    map: Name


class Stop(Arguments):
    node: Name = Field(description="A place on the robot's map.")
    action: Line = Field("", description="What to do there, such as pick or drop.")
    position: Position | None = Field(None, description="For a vehicle that navigates freely.")

    def __str__(self) -> str:
        at = f"{self.position.map} {self.position.x}, {self.position.y}" if self.position else ""
        details = "; ".join(filter(None, [self.action, at]))
        return f"{self.node} ({details})" if details else self.node


def _stop(value: Any) -> Any:
    return {"node": value} if isinstance(value, str) else value


class DispatchArguments(Arguments):
    robot: Ref[Employee]
    title: Name = Field(description="What it is to do.")
    route: list[Annotated[Stop, BeforeValidator(_stop)]] = Field(
        [], max_length=100, description="Every node in order, from the one where it stands."
    )
    tool: str = Field("", max_length=64, description="A tool that the robot is to call.")
    args: dict[str, Any] | list[dict[str, Any]] = Field({}, description="That tool's arguments.")


def describe_job(intent: Intent) -> tuple[Any, str]:
    """Check a call that a robot is to make. Return its arguments with ids, and what it does."""
    checks.schema(intent)
    checks.capability(intent)
    if intent.tool.is_read():
        entries = [
            e.model_dump(mode="json", exclude_defaults=True) for e in checks.scope(intent)[0]
        ]
        return entries if intent.is_batch else entries[0], str(intent.tool.title)
    proposal = Proposal.of(intent, lock=False)
    return proposal.args, "; ".join(preview.summary for preview in proposal.previews)


@registry.register
class DispatchRobot(SendTool[DispatchArguments]):
    """Send a robot off on a task, along a route if one is given. It cannot be called back."""

    name = "dispatch_robot"
    title = gettext_lazy("Send a robot")
    commits = Commits.NOTHING
    key_values = ("robot", "title", "route", "tool", "args")

    def preview(self, args: DispatchArguments) -> Preview:
        robot, profile = args.robot, _profile_of(args.robot)
        job, description = self._job(args)
        effects = []
        if profile.connection == RobotProfile.Connection.VDA5050:
            address = [profile.manufacturer, profile.serial_number]
            if not (settings.STAFFROOM_MQTT_URL and all(address)):
                message = _("%s needs a manufacturer, a serial number and STAFFROOM_MQTT_URL.")
                raise ToolError(message % robot)
            effects = [Effect(channel=orders.CHANNEL, payload={"vehicle": address, "job": job})]
        route = " → ".join(str(Stop(**stop)) for stop in job["route"])
        return Preview(
            summary=_("Send %(robot)s off: %(title)s") % vars(args),
            facts=facts({_("Robot"): robot, _("Route"): route, _("Job"): description}),
            effects=effects,
        )

    def execute(self, args: DispatchArguments) -> Result:
        job, description = self._job(args)
        task = Task(title=args.title, details=description, payload=job, run_id=self.run_id)
        task.assignee, task.assigner = args.robot, self.actor.requester
        self.save(task)
        return Result(
            summary=_("Gave %(robot)s the task “%(title)s”.") % vars(args),
            value={"task": str(task.pk), "connection": args.robot.robot_profile.connection},
            records=[task],
        )

    def _job(self, args: DispatchArguments) -> tuple[dict[str, Any], str]:
        stops = args.route or _where_it_stands(args)
        job: dict[str, Any] = {"route": [stop.model_dump(exclude_defaults=True) for stop in stops]}
        if not args.tool:
            return job, ""
        tool = registry.get(args.tool)
        if tool is type(self) or not registry.may_call(self.actor, tool):
            raise Forbidden(_("A robot cannot be sent to use %s for you.") % tool.name)
        actor = Actor.of(args.robot, self.actor.requester)
        pinned, description = describe_job(Intent(actor, tool, args.args))
        return job | {"tool": tool.name, "args": pinned}, description


def _profile_of(robot: Employee) -> RobotProfile:
    if robot.kind != Employee.Kind.ROBOT:
        robots = Employee.objects.employed().filter(kind=Employee.Kind.ROBOT)[:5]
        raise ToolError(_("%s is not a robot.") % robot, candidates=robots, argument="robot")
    if robot.is_paused:
        raise ToolError(_("%s is paused.") % robot)
    return robot.robot_profile


def _where_it_stands(args: DispatchArguments) -> list[Stop]:
    """A VDA 5050 order needs a node, even for a job that is done on the spot."""
    if args.robot.robot_profile.connection != RobotProfile.Connection.VDA5050:
        return []
    if not args.tool:
        raise NeedsValue(_("Along which nodes should %s drive?") % args.robot, argument="route")
    if not (vehicle := Vehicle.objects.filter(robot=args.robot).exclude(last_node="").first()):
        raise ToolError(_("%s has not reported where it stands.") % args.robot)
    return [Stop(node=vehicle.last_node)]
