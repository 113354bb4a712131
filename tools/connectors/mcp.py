"""Talks to an outside MCP server, over streamable HTTP."""

import json
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import anyio
import httpx2
from anyio.from_thread import start_blocking_portal
from django.utils.translation import gettext as _

from tools import outbound
from tools.connectors import credentials, failures, replies
from tools.connectors.models import Connector
from tools.connectors.requests import Request
from tools.pipeline.intent import digest_of

if TYPE_CHECKING:
    from mcp import Client
    from mcp_types import Tool


@dataclass
class _Visit:
    """One connection, and how far it got."""

    connector: Connector
    request: Request | None
    tools: list["Tool"] = field(default_factory=list)
    is_listed: bool = False
    is_called: bool = False
    last_response: httpx2.Response | None = None
    result: Any = None

    async def make(self) -> None:
        # Slow to load, and most processes never need it.
        from mcp import Client
        from mcp.client.streamable_http import streamable_http_client

        session = outbound.async_client(**credentials.client_options(self.connector))
        session.event_hooks["response"].append(self._note)
        transport = streamable_http_client(self.connector.url, http_client=session)
        with anyio.fail_after(self.connector.spec.timeout):
            async with session, Client(transport, cache=None) as client:
                await self._list(client)
                if self.request and self.request.adopted in map(fingerprint, self._namesakes()):
                    self.is_called, self.last_response = True, None
                    # The session's own call, because the client's may send it a second time.
                    self.result = await client.session.call_tool(
                        self.request.tool, self.request.body
                    )

    async def _list(self, client: "Client") -> None:
        cursor = None
        while not self.is_listed:
            page = await client.list_tools(cursor=cursor)
            self.tools += page.tools
            cursor, self.is_listed = page.next_cursor, not page.next_cursor

    def _namesakes(self) -> list["Tool"]:
        return [tool for tool in self.tools if self.request and tool.name == self.request.tool]

    async def _note(self, response: httpx2.Response) -> None:
        if response.request.method == "POST":
            self.last_response = response


def fingerprint(tool: "Tool") -> str:
    said = {"name", "title", "description", "input_schema", "output_schema", "annotations"}
    return digest_of(tool.model_dump(mode="json", include=said, exclude_none=True))


def list_tools(connector: Connector) -> list["Tool"]:
    return _visit(connector, None).tools


def call(connector: Connector, request: Request) -> Any:
    """Call a tool, if the server still defines it as it did when it was adopted."""
    if request.url != connector.url:
        raise failures.Declined(_("That address is not on the server of %s.") % connector)
    visit = _visit(connector, request)
    if not visit.is_called:
        text = _("%(system)s has changed or withdrawn “%(tool)s”. An admin must adopt it again.")
        raise failures.Declined(text % {"system": connector, "tool": request.tool})
    said = "\n".join(part.text for part in visit.result.content if part.type == "text")
    if visit.result.is_error:  # Servers report any exception so, however far the tool had got.
        raise failures.Unclear(failures.answered(connector, credentials.scrubbed(said, connector)))
    if visit.result.structured_content is not None:
        said = json.dumps(visit.result.structured_content)
    try:
        return replies.decoded(said, connector)
    except failures.Unclear:
        return said


def _visit(connector: Connector, request: Request | None) -> _Visit:
    visit = _Visit(connector, request)
    try:
        outbound.check(connector.url)
        with start_blocking_portal() as portal:
            portal.call(visit.make)
    except outbound.NotAllowed as refusal:
        raise failures.Declined(refusal.message) from None
    except Exception:  # The SDK raises groups of anything, so how far it got says more.
        if visit.result is None and (visit.is_called or not visit.is_listed):
            raise _failure_of(visit) from None
    return visit


def _failure_of(visit: _Visit) -> failures.Failure:
    if visit.last_response is not None and visit.last_response.is_client_error:
        return failures.of_status(visit.connector, visit.last_response)
    return (failures.no_answer if visit.is_called else failures.unreachable)(visit.connector)
