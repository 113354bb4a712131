"""The messages of VDA 5050, version 3."""

from datetime import UTC, datetime
from itertools import pairwise
from typing import Any, Literal
from uuid import uuid4

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel

VERSION = "3.0.0"
Json = dict[str, Any]


def header(header_id: int, manufacturer: str, serial_number: str) -> Json:
    now = datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
    return {
        "headerId": header_id,
        "timestamp": now,
        "version": VERSION,
        "manufacturer": manufacturer,
        "serialNumber": serial_number,
    }


def order(order_id: str, job: Json) -> Json:
    """One released path through the route. The job's tool is an action at its last node."""
    nodes: list[Json] = []
    for number, stop in enumerate(job["route"]):
        actions = [_action(stop["action"], f"{order_id}.{number}")] if stop.get("action") else []
        node = {"nodeId": stop["node"], "sequenceId": 2 * number, "released": True}
        if at := stop.get("position"):
            node["nodePosition"] = {"x": at["x"], "y": at["y"], "mapId": at["map"]}
        nodes.append(node | {"actions": actions})
    if job.get("tool"):
        values = job["args"] if isinstance(job["args"], dict) else {"entries": job["args"]}
        nodes[-1]["actions"].append(_action(job["tool"], f"{order_id}.job", values))
    edges = [
        {
            "edgeId": f"{start['nodeId']}-{end['nodeId']}",
            "sequenceId": start["sequenceId"] + 1,
            "released": True,
            "actions": [],
        }
        for start, end in pairwise(nodes)
    ]
    return {"orderId": order_id, "orderUpdateId": 0, "nodes": nodes, "edges": edges}


def cancellation(order_id: str) -> Json:
    action = _action("cancelOrder", str(uuid4()), {"orderId": order_id})
    return {"actions": [action | {"blockingType": "NONE"}]}


def _action(kind: str, action_id: str, values: Json | None = None) -> Json:
    parameters = [{"key": key, "value": v} for key, v in (values or {}).items() if v is not None]
    action = {"actionType": kind, "actionId": action_id, "blockingType": "HARD"}
    return action | {"actionParameters": parameters}


class Message(BaseModel):
    """Only what Staffroom acts on is read."""

    model_config = ConfigDict(alias_generator=to_camel, allow_inf_nan=False)


class Connection(Message):
    connection_state: Literal["ONLINE", "OFFLINE", "HIBERNATING", "CONNECTION_BROKEN"]


class ActionState(Message):
    action_id: str
    action_type: str = ""
    action_status: str
    action_result: str = ""


class ErrorReference(Message):
    reference_value: str


class Error(Message):
    error_type: str
    error_level: str
    error_description: str = ""
    error_references: list[ErrorReference] = []

    def __str__(self) -> str:
        return self.error_description or self.error_type

    def is_about(self, order_id: str) -> bool:
        return any(ref.reference_value.startswith(order_id) for ref in self.error_references)

    @property
    def ends_the_order(self) -> bool:
        return self.error_level in ("CRITICAL", "FATAL")


class PowerSupply(Message):
    state_of_charge: float


class State(Message):
    order_id: str
    last_node_id: str
    last_node_sequence_id: int
    node_states: list[Json]
    edge_states: list[Json]
    action_states: list[ActionState]
    errors: list[Error]
    power_supply: PowerSupply
