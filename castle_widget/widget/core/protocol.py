"""A session's conversation with its views: messages come in, and replies and snapshots go out."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Callable

from ...display.view_data import Json
from ...model.errors import CastleError
from .feature import MAX_TEXT, Feature, Request
from .mode import Mode
from .pacing import AfterCell, Allowance
from .session import Session, error_sentence
from .snapshot import session_data

POLL_MS = 120
POLL_MS_WITHOUT_THREADS = 5


class _TooLateError(CastleError):
    """The command's mode had been left by the time that it arrived."""


class Protocol:
    """It answers each message, and sends a snapshot after each change.

    A loop in a cell could flood the browser, so after a burst the snapshots are held back. The
    last one sent asks the views to poll, and so they always come to see the final position.
    """

    def __init__(self, session: Session, send: Callable[[Json], None]) -> None:
        self._session = session
        self._send: Callable[[Json], None] | None = send
        self._serial = 0
        self._sender: int | None = None
        """The thread that sent the last snapshot."""
        self._handled: deque[str] = deque(maxlen=256)
        self._unpublished = True
        self._poll_ms: int | None = None
        """What the last snapshot told the views about polling."""
        self._allowance = Allowance(burst=30, per_second=20)
        self._after_cell = AfterCell(self.settle)

    def close(self) -> None:
        self._send = None
        self._after_cell.cancel()

    def changed(self) -> None:
        """Send a snapshot, or hold it back if the views are going to ask for it."""
        self._unpublished = True
        if self._allowance.remains():
            self._allowance.spend(1)
            self._publish(hurried=not self._allowance.remains())
        elif self._poll_ms is None:
            self._publish(hurried=True)
        self._after_cell.request()

    def settle(self) -> None:
        """Catch up with whatever a burst of changes put off."""
        with self._session.locked():
            self._session.settle()
            if self._unpublished or self._poll_ms != self._wanted_poll_ms(hurried=False):
                self._publish(hurried=False)

    def answer(self, message: object) -> Json | None:
        """Carry out a view's message and return the reply, if the message can be replied to."""
        if not isinstance(message, dict):
            return None
        message_id = message.get("id")
        if not isinstance(message_id, str) or len(message_id) > MAX_TEXT:
            return None
        reply: Json
        serial = self._serial
        try:
            reply = {"ok": True, "result": self._carry_out(message_id, Request(message))}
        except Exception as error:
            # A host shows an exception in a message handler nowhere.
            reply = {"ok": False, "error": error_sentence(error)}
            if isinstance(error, _TooLateError):
                reply["late"] = True
        try:
            # Files are written before the reply goes, so a move that was confirmed has been kept.
            self._session.settle()
            with self._session.locked():
                # The view waits for the snapshot that the reply names. If another thread has sent
                # that one, some hosts will have lost it, so it is sent again from this thread.
                from_elsewhere = self._sender != threading.get_ident()
                self._unpublished |= self._serial != serial and from_elsewhere
                self.settle()
                serial = self._serial
        except Exception as error:
            reply = {"ok": False, "error": error_sentence(error)}
        return {**reply, "id": message_id, "serial": serial}

    def _carry_out(self, message_id: str, request: Request) -> object:
        session, command = self._session, request.text("type")
        if command == "poll":
            self._poll(request)
            return None
        with session.locked():
            if message_id in self._handled:
                raise CastleError("That request came twice, and was carried out once.")
            self._handled.append(message_id)
            parts: list[Feature | Mode] = [*session.features, session.mode]
            owners = {name: part for part in parts for name in part.commands()}
            if command not in owners and command in session.past_commands:
                raise _TooLateError("That panel had closed by then, so nothing was done.")
            owner = owners[request.choice("type", owners)]
            run = owner.commands()[command]
            if not (isinstance(owner, Feature) and command in owner.unlocked):
                needs_latest = command not in owner.any_revision
                if needs_latest and request.integer("revision", 0) != session.revision:
                    raise CastleError("The game had changed by then, so nothing was done.")
                with session.changing():
                    return run(request)
        return run(request)

    def _poll(self, request: Request) -> None:
        # A view that is behind may have lost a snapshot to the host's rate limit.
        self._unpublished |= request.integer("serial", 0) != self._serial
        try:
            self._session.collect()
            for feature in tuple(self._session.features):
                feature.polled()
        except Exception as error:
            # It came from one of the user's observers, and a view shows no reply to a poll.
            self._session.report(error)

    def _wanted_poll_ms(self, *, hurried: bool) -> int | None:
        jobs = self._session.jobs
        wishes = [feature.poll_ms() for feature in self._session.features]
        if hurried or jobs.busy:
            wishes.append(POLL_MS if jobs.threaded else POLL_MS_WITHOUT_THREADS)
        return min(filter(None, wishes), default=None)

    def _publish(self, *, hurried: bool) -> None:
        if self._send:
            self._poll_ms = self._wanted_poll_ms(hurried=hurried)
            self._unpublished = False
            self._serial += 1
            self._sender = threading.get_ident()
            data = session_data(self._session)
            self._send({"serial": self._serial, "poll": self._poll_ms, **data})
