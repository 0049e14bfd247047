"""An agent on a2a-sdk 0.3.26."""

import base64
import uuid
from pathlib import Path

import grpc
import httpx
from a2a import types
from a2a.client import A2ACardResolver, ClientConfig, ClientFactory, errors

ERRORS = (errors.A2AClientError, grpc.aio.AioRpcError)


def describe(error):
    if isinstance(error, errors.A2AClientJSONRPCError):
        return error.error.code
    return error.code().name if isinstance(error, grpc.aio.AioRpcError) else error.status_code


class Bearer(grpc.aio.UnaryUnaryClientInterceptor):
    """This SDK's gRPC transport has no way of its own to send a token."""

    def __init__(self, token):
        self.metadata = [("authorization", f"Bearer {token}")] if token else []

    async def intercept_unary_unary(self, continuation, details, request):
        return await continuation(details._replace(metadata=self.metadata), request)


class StreamBearer(grpc.aio.UnaryStreamClientInterceptor):
    __init__ = Bearer.__init__
    intercept_unary_stream = Bearer.intercept_unary_unary


def plain(event):
    if isinstance(event, types.Message):
        return {"kind": "message", "result": event.parts[0].root.data}
    if isinstance(event, types.TaskArtifactUpdateEvent):
        return {"kind": "artifact", "name": event.artifact.name}
    status = {"state": event.status.state.value, "result": event.status.message.parts[0].root.data}
    if isinstance(event, types.Task):
        history = [message.parts[0].root.data for message in event.history or []]
        artifacts = [artifact.name for artifact in event.artifacts or []]
        return {"kind": "task", "id": event.id, "history": history, "artifacts": artifacts, **status}
    return {"kind": "status", **status}


class Agent:
    @classmethod
    async def connect(cls, url, transport, token):
        http = httpx.AsyncClient(headers={"Authorization": f"Bearer {token}"} if token else {}, timeout=120)

        def channel(address):
            target = address.removeprefix("http://")
            return grpc.aio.insecure_channel(target, interceptors=[Bearer(token), StreamBearer(token)])

        card = await A2ACardResolver(http, url).get_agent_card()
        assert isinstance(card.security_schemes["bearer"].root, types.HTTPAuthSecurityScheme)
        settings = {"httpx_client": http, "grpc_channel_factory": channel, "supported_transports": [transport]}
        agent = cls()
        agent.client = ClientFactory(ClientConfig(streaming=False, **settings)).create(card)
        agent.streaming_client = ClientFactory(ClientConfig(streaming=True, **settings)).create(card)
        return agent

    async def send(self, data, file=None, task_id=None, context_id=None, stream=False, accept=()):
        parts = [types.Part(root=types.DataPart(data=data))]
        if file:
            content = types.FileWithBytes(bytes=base64.b64encode(Path(file).read_bytes()).decode(), name="scan")
            parts.append(types.Part(root=types.FilePart(file=content)))
        message = types.Message(
            message_id=str(uuid.uuid4()), role=types.Role.user, parts=parts, task_id=task_id, context_id=context_id
        )
        configuration = types.MessageSendConfiguration(accepted_output_modes=list(accept))
        replies = (self.streaming_client if stream else self.client).send_message(message, configuration=configuration)
        events = [plain((reply[1] or reply[0]) if isinstance(reply, tuple) else reply) async for reply in replies]
        return events if stream else events[0]

    async def get(self, task_id):
        return plain(await self.client.get_task(types.TaskQueryParams(id=task_id)))

    async def cancel(self, task_id):
        return plain(await self.client.cancel_task(types.TaskIdParams(id=task_id)))

    async def subscribe(self, task_id):
        self.events = self.streaming_client.resubscribe(types.TaskIdParams(id=task_id))
        return await self.next_event()

    async def next_event(self):
        reply = await anext(self.events, None)
        return reply and plain(reply[1] or reply[0])

    async def webhook(self, task_id, url):
        config = types.PushNotificationConfig(id="mine", url=url, token="check")
        await self.client.set_task_callback(
            types.TaskPushNotificationConfig(task_id=task_id, push_notification_config=config)
        )
        params = types.GetTaskPushNotificationConfigParams(id=task_id, push_notification_config_id="mine")
        config = (await self.client.get_task_callback(params)).push_notification_config
        return {"id": config.id, "url": config.url, "token": config.token}

    async def skills(self):
        return [skill.id for skill in (await self.client.get_card()).skills]
