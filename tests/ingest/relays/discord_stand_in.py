"""As much of Discord's HTTP API and Gateway (v10) as the relay uses, from Discord's API documentation."""

import asyncio
import base64
import json
import threading
from datetime import UTC, datetime

from aiohttp import web

BOT, GUILD = 900000000000000001, 900000000000000002
ARENA, TAVERN, THREAD, PRIVATE_THREAD = range(900000000000000010, 900000000000000014)
TOKEN = base64.b64encode(str(BOT).encode()).decode() + ".stand.in"
_EPOCH_MS = 1420070400000
_MESSAGE_CONTENT = 1 << 15


def user(number, name, **more):
    return {
        "id": str(800000000000000000 + number),
        "username": name,
        "discriminator": "0",
        "avatar": None,
        **more,
    }


KAITO, REN, AVRAE = user(1, "kaito_92"), user(2, "ren", global_name="Ren"), user(3, "Avrae", bot=True)
_ME = {**user(0, "Referee", bot=True), "id": str(BOT)}
_NICKNAMES = {KAITO["id"]: "Kaito Mizuno"}


def _member(person):
    joined = "2026-01-01T00:00:00+00:00"
    return {"nick": _NICKNAMES.get(person["id"]), "roles": [], "joined_at": joined, "flags": 0}


def _channel(channel_id):
    common = {
        "id": str(channel_id),
        "guild_id": str(GUILD),
        "name": "arena" if channel_id == ARENA else "other",
    }
    if channel_id in (ARENA, TAVERN):
        return {**common, "type": 0, "position": 0, "permission_overwrites": []}
    archive = {
        "archived": False,
        "auto_archive_duration": 60,
        "archive_timestamp": "2026-01-01T00:00:00+00:00",
    }
    counts = {"message_count": 0, "member_count": 1, "thread_metadata": archive}
    kind = 11 if channel_id == THREAD else 12
    return {**common, **counts, "type": kind, "parent_id": str(ARENA), "owner_id": KAITO["id"]}


def _guild():
    places = {"channels": [_channel(ARENA), _channel(TAVERN)], "threads": [_channel(THREAD)]}
    return {"id": str(GUILD), "name": "Valley", **places}


def _json(body, status=200):
    return web.Response(
        body=json.dumps(body).encode(), status=status, headers={"Content-Type": "application/json"}
    )


class StandIn:
    def __init__(self):
        self.content_intent = True
        self.may_read_history = True
        self.online = True
        # Until it is invited, the server's channels answer 403 and send it nothing.
        self.invited = True
        # The code with which the Gateway ends every new session.
        self.closes_with = None
        self.removed = set()
        self.messages = {}
        self.identified = []
        self._socket = None
        self._sequence = self._made = 0
        self._loop = asyncio.new_event_loop()

    def __enter__(self):
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self._run(self._start())
        return self

    def __exit__(self, *_):
        self.drop()
        self._run(self._runner.cleanup())
        self._loop.call_soon_threadsafe(self._loop.stop)

    def post(self, author, content, channel=ARENA, **more):
        self._made += 1
        now = datetime.now(UTC)
        message = {
            "id": str((int(now.timestamp() * 1000) - _EPOCH_MS) << 22 | self._made),
            "channel_id": str(channel),
            "author": author,
            "content": content,
            "timestamp": now.isoformat(),
            "edited_timestamp": None,
            "type": 0,
            **dict.fromkeys(("tts", "mention_everyone", "pinned"), False),
            **{part: [] for part in ("mentions", "mention_roles", "attachments", "embeds")},
            **more,
        }
        self.messages[message["id"]] = message
        self._announce("MESSAGE_CREATE", message)
        return message["id"]

    def edit(self, message_id, **changes):
        if "content" in changes:
            changes["edited_timestamp"] = datetime.now(UTC).isoformat()
        self.messages[message_id] |= changes
        self._announce("MESSAGE_UPDATE", self.messages[message_id])

    def delete(self, message_id):
        where = {"channel_id": self.messages.pop(message_id)["channel_id"], "guild_id": str(GUILD)}
        self._run(self._dispatch("MESSAGE_DELETE", {"id": message_id, **where}))

    def purge(self, message_ids):
        for message_id in message_ids:
            del self.messages[message_id]
        where = {"channel_id": str(ARENA), "guild_id": str(GUILD)}
        self._run(self._dispatch("MESSAGE_DELETE_BULK", {"ids": list(message_ids), **where}))

    def invite(self):
        self.invited = True
        self._run(self._dispatch("GUILD_CREATE", _guild()))

    def remove_channel(self, channel_id):
        self.removed.add(channel_id)
        self._run(self._dispatch("CHANNEL_DELETE", _channel(channel_id)))

    def drop(self):
        """Ends the session, so that what happens next reaches the bot only through the history."""
        self.online = False
        socket, self._socket = self._socket, None
        if socket is not None:
            self._run(socket.close(code=4009))

    def _announce(self, event, message):
        if not self.invited:
            return
        # Only the Gateway adds the member, and with it the nickname.
        mentions = [{**person, "member": _member(person)} for person in message["mentions"]]
        member = {} if "webhook_id" in message else {"member": _member(message["author"])}
        self._run(self._dispatch(event, {**message, **member, "mentions": mentions, "guild_id": str(GUILD)}))

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(30)

    async def _start(self):
        app = web.Application()
        app.add_routes([web.get("/", self._gateway), web.get("/api/v10/{path:.+}", self._api)])
        self._runner = web.AppRunner(app, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.address = f"127.0.0.1:{self._runner.addresses[0][1]}"

    async def _dispatch(self, event, data):
        if self._socket is not None and not self._socket.closed:
            self._sequence += 1
            await self._socket.send_json({"op": 0, "t": event, "s": self._sequence, "d": data})

    async def _gateway(self, request):
        while not self.online:
            await asyncio.sleep(0.01)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            sent = frame.json()
            if sent["op"] == 1:
                await socket.send_json({"op": 11})
            elif sent["op"] == 6:
                await socket.send_json({"op": 9, "d": False})
            elif sent["op"] == 2 and sent["d"]["intents"] & _MESSAGE_CONTENT and not self.content_intent:
                await socket.close(code=4014)
            elif sent["op"] == 2 and self.closes_with:
                self.identified.append(sent["d"])
                await socket.close(code=self.closes_with)
            elif sent["op"] == 2:
                await self._welcome(socket, sent["d"])
        return socket

    async def _welcome(self, socket, identify):
        self._socket = socket
        session = {"v": 10, "user": _ME, "session_id": "s", "resume_gateway_url": f"ws://{self.address}"}
        guilds = [{"id": str(GUILD), "unavailable": True}] * self.invited
        await self._dispatch(
            "READY", {**session, "guilds": guilds, "application": {"id": str(BOT), "flags": 0}}
        )
        if self.invited:
            await self._dispatch("GUILD_CREATE", {**_guild(), "unavailable": False})
        self.identified.append(identify)

    async def _api(self, request):
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        match request.match_info["path"].split("/"):
            case ["users", "@me"]:
                return _json(_ME)
            case ["oauth2", "applications", "@me"] | ["applications", "@me"]:
                flags = {"bot_public": False, "bot_require_code_grant": False, "verify_key": ""}
                return _json(
                    {"id": str(BOT), "name": "R", "description": "", "icon": None, "owner": REN, **flags}
                )
            case ["channels" | "guilds", *_] if not self.invited:
                return _json({"message": "Missing Access", "code": 50001}, 403)
            case ["channels", channel, *_] if int(channel) in self.removed:
                pass
            case ["channels", channel] if ARENA <= int(channel) <= PRIVATE_THREAD:
                return _json(_channel(int(channel)))
            case ["channels", channel, "messages"]:
                return _json(self._history(channel, request.query))
            case ["channels", _, "threads", "archived", "public"]:
                return _json({"threads": [], "members": [], "has_more": False})
            case ["guilds", _, "threads", "active"]:
                return _json({"threads": [_channel(THREAD), _channel(PRIVATE_THREAD)], "members": []})
            case ["guilds", _, "members", user_id]:
                if person := next((one for one in (KAITO, REN, AVRAE) if one["id"] == user_id), None):
                    return _json({**_member(person), "user": person})
        return _json({"message": "Unknown", "code": 10003}, 404)

    def _history(self, channel, query):
        after = [
            m
            for m in self.messages.values()
            if m["channel_id"] == channel and int(m["id"]) > int(query["after"])
        ]
        return after[: int(query["limit"])][::-1] if self.may_read_history else []
