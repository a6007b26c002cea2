"""A light visitor: it speaks Streamlit's websocket protocol as a browser does, and draws nothing."""

import json
import time
from contextlib import asynccontextmanager

from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect


@asynccontextmanager
async def arrive(url):
    """A new visitor, who leaves at the end of the block."""
    async with connect(f"{url.replace('http', 'ws')}/_stcore/stream", max_size=None, proxy=None) as socket:
        yield Visitor(socket)


class Visitor:
    def __init__(self, socket):
        self.socket, self.cached, self.serial = socket, {}, 0
        self.page = self.query = self.picture = self.content = None
        self.errors, self.clock = [], 0

    async def open(self, page, query):
        """Follow a link. Returns the seconds until the whole answer is here."""
        self.page, self.query = page, query
        return await self._run([])

    async def ask(self, page, query):
        """Follow a link, and don't wait for the answer."""
        self.page, self.query = page, query
        await self._send([])

    async def report(self, changes):
        """Do what the page's picture does when a drag ends."""
        self.serial += 1
        value = json.dumps({"report": {"serial": self.serial, "changes": changes, "drawnAt": self.clock}})
        return await self._run([{"id": self.picture, "json_value": value}])

    async def _send(self, widgets):
        state = {
            "page_name": self.page,
            "query_string": self.query,
            "widget_states": {"widgets": widgets},
            "cached_message_hashes": list(self.cached),
        }
        await self.socket.send(BackMsg(rerun_script=state).SerializeToString())

    async def _run(self, widgets):
        self.content, start = None, time.perf_counter()
        await self._send(widgets)
        while True:
            message = ForwardMsg.FromString(await self.socket.recv())
            if message.HasField("script_finished") and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                return time.perf_counter() - start
            if message.ref_hash:
                message = self.cached[message.ref_hash]
            elif message.metadata.cacheable:
                self.cached[message.hash] = message
            self._read(message)

    def _read(self, message):
        element = message.delta.new_element
        if message.HasField("page_info_changed"):
            self.query = message.page_info_changed.query_string
        elif element.HasField("exception") or element.alert.format in (Alert.ERROR, Alert.WARNING):
            self.errors.append(element.exception.message or element.alert.body)
        elif "live-" in element.bidi_component.id and element.bidi_component.json:
            envelope = json.loads(element.bidi_component.json)
            self.picture, self.content, self.clock = element.bidi_component.id, envelope["content"], envelope["clock"]
