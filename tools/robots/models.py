from django.db import models
from django.utils.translation import gettext_lazy as _

from orgchart.models import Employee, RobotProfile, Task, TenantRecord


class Vehicle(TenantRecord):
    """What a VDA 5050 robot last said of itself. It is telemetry, so it keeps no history."""

    robot = models.OneToOneField(
        Employee, models.CASCADE, verbose_name=_("robot"), related_name="vehicle"
    )
    is_online = models.BooleanField(_("online"), default=False)
    heard_at = models.DateTimeField(_("last heard from"), null=True)
    last_node = models.CharField(_("last node"), max_length=200, blank=True)
    charge = models.FloatField(_("battery, %"), null=True)
    # A vehicle takes one order at a time. The order's id is the task's.
    task = models.ForeignKey(
        Task, models.SET_NULL, verbose_name=_("task"), null=True, related_name="+"
    )
    ordered_at = models.DateTimeField(null=True)
    header_ids = models.JSONField(default=dict, help_text="The last one sent on each topic.")

    class Meta:
        verbose_name = _("vehicle")
        verbose_name_plural = _("vehicles")

    def __str__(self) -> str:
        return str(self.robot)

    @property
    def profile(self) -> RobotProfile:
        return self.robot.robot_profile

    @classmethod
    def locked_for(cls, robot_id: object) -> "Vehicle":
        return cls.objects.locked().get_or_create(robot_id=robot_id)[0]

    def next_header_id(self, topic: str) -> int:
        self.header_ids[topic] = self.header_ids.get(topic, -1) + 1
        return self.header_ids[topic]
