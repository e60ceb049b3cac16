"""Keeping Discord webhooks, and posting the outbox's messages to them."""

import json
import logging
from datetime import datetime, timedelta
from http import HTTPStatus
from math import isfinite
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from notices import outbox
from notices.discord import mentions, payloads, threads
from notices.models import Message, State, Webhook
from notices.source import enclosure_of, is_still_true, source

if TYPE_CHECKING:
    import httpx

logger = logging.getLogger(__name__)

PATIENCE = 10
"""Seconds for each answer."""
MOST_REFUSALS = 5
"""A message that Discord will not take holds up those behind it for a quarter of an hour."""
GONE = (HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND)
UNFIT = (HTTPStatus.BAD_REQUEST, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
LONGEST_REST = timedelta(days=1)


def connect(audience: str, path: str, by: User, at: datetime) -> None:
    """What was waiting for the audience's old webhook goes to the new one."""
    setting = {"path": path, "set_by": by, "set_at": at}
    outbox.start_afresh(Webhook.objects.update_or_create(audience=audience, defaults=setting)[0])


def turn_off(webhook: Webhook, why: str, *, unsent: State = State.WITHHELD) -> bool:
    """False if it is already off, or has been replaced since it was read."""
    same = Webhook.objects.filter(pk=webhook.pk, path=webhook.path, set_by=webhook.set_by_id)
    if not same.exclude(path="").update(path="", trouble=why):
        return False
    outbox.close_all(webhook.messages.all(), unsent)
    return True


def post_due() -> None:
    if not (settings.DISCORD_API and outbox.due_posts().exists()):
        return
    # Imported late, so that a server starts without it.
    import httpx

    headers = {"User-Agent": payloads.user_agent()}
    with httpx.Client(
        headers=headers, timeout=PATIENCE, follow_redirects=False, trust_env=False
    ) as client:
        for message in outbox.claims(outbox.due_posts):
            assert message.webhook
            try:
                _deliver(client, message, message.webhook)
            except httpx.HTTPError as error:
                _fail(message, f"Discord could not be reached ({type(error).__name__}).")
            except Exception:
                logger.exception("Could not post %s", message)
                outbox.put_off(message, most_refusals=MOST_REFUSALS)


def _deliver(client: "httpx.Client", message: Message, webhook: Webhook) -> None:
    if not is_still_true(message):
        outbox.close(message, State.STALE)
        return
    if not (webhook.path and source().upholds(webhook)):
        outbox.close(message, State.WITHHELD)
        return
    answer = _post(client, message, webhook)
    if answer.is_success:
        outbox.note_success(webhook)
        if answer.headers.get("X-RateLimit-Remaining") == "0":
            _rest(_sharing(webhook), answer.headers.get("X-RateLimit-Reset-After"))
        outbox.close(message, State.SENT)
    elif answer.status_code == HTTPStatus.TOO_MANY_REQUESTS:
        said = _body(answer)
        everywhere = said.get("global") or "X-RateLimit-Global" in answer.headers or not said
        seconds = said.get("retry_after", answer.headers.get("Retry-After"))
        _rest(Webhook.objects.all() if everywhere else _sharing(webhook), seconds)
        outbox.release(message)
    else:
        _refused(message, webhook, answer)


def _refused(message: Message, webhook: Webhook, answer: "httpx.Response") -> None:
    """Discord's own code says more than the status. An answer without one is some gateway's."""
    status, code = answer.status_code, _code(answer)
    if code in payloads.UNUSABLE or (code is not None and status in GONE):
        source().webhook_is_gone(webhook, payloads.UNUSABLE.get(code, payloads.DELETED))
        outbox.release(message)
    elif code in payloads.OF_THE_HOST:
        _fail(message, payloads.OF_THE_HOST[code])
    elif status in UNFIT or (code is not None and status == HTTPStatus.FORBIDDEN):
        unknown = f"Discord would not take a message, and gave error {code or status}."
        outbox.note_refusal(webhook, payloads.OF_THE_MESSAGE.get(code or 0, unknown))
        outbox.put_off(message, most_refusals=MOST_REFUSALS)
    else:
        _fail(message, f"Discord answered with error {status}.")


def _post(client: "httpx.Client", message: Message, webhook: Webhook) -> "httpx.Response":
    """In a forum it goes to its thread, or opens that. A closed thread is replaced."""
    if thread := threads.existing(message, webhook):
        answer = _send(client, message, webhook, thread_id=thread.discord_id)
        if _code(answer) not in threads.CLOSED:
            return answer
        thread.delete()
    answer = _send(client, message, webhook)
    if _code(answer) == threads.NEEDED:
        answer = _send(client, message, webhook, thread_name=threads.name_for(message))
        if answer.is_success and (opened := _body(answer).get("channel_id")):
            threads.remember(message, webhook, str(opened))
    return answer


def _send(
    client: "httpx.Client",
    message: Message,
    webhook: Webhook,
    *,
    thread_id: str = "",
    thread_name: str = "",
) -> "httpx.Response":
    import httpx

    # Without `wait`, Discord answers before it knows whether the message was saved.
    url = httpx.URL(settings.DISCORD_API + webhook.path).copy_add_param("wait", "true")
    enclosure = enclosure_of(message)
    payload = payloads.payload(message, enclosure, mentions.ids_for(message))
    if thread_id:
        url = url.copy_add_param("thread_id", thread_id)
    if thread_name:
        payload["thread_name"] = thread_name
    picture = bytes(enclosure.picture)
    # After a refusal the picture stays behind, in case it was the cause.
    if message.refusals or not 0 < len(picture) <= payloads.LARGEST_FILE:
        return client.post(url, json=payload)
    files = {"files[0]": ("map.png", picture, "image/png")}
    return client.post(url, data={"payload_json": json.dumps(payload)}, files=files)


def _fail(message: Message, trouble: str) -> None:
    assert message.webhook
    outbox.note_failure(message.webhook, trouble)
    outbox.release(message)


def _sharing(webhook: Webhook) -> QuerySet[Webhook]:
    """A group may give one webhook to several campaigns, and Discord counts them together."""
    return Webhook.objects.filter(path__startswith=webhook.path.partition("?")[0])


def _rest(webhooks: QuerySet[Webhook], seconds: Any) -> None:
    try:
        wait = float(seconds)
    except (TypeError, ValueError):
        wait = 0
    if not (isfinite(wait) and wait > 0):
        wait = outbox.FIRST_WAIT.total_seconds()
    until = timezone.now() + timedelta(seconds=min(wait, LONGEST_REST.total_seconds()))
    webhooks.filter(rests_until__lt=until).update(rests_until=until)


def _code(answer: "httpx.Response") -> int | None:
    code = _body(answer).get("code")
    return code if isinstance(code, int) else None


def _body(answer: "httpx.Response") -> dict[str, Any]:
    """Empty if the answer is not Discord's own but its gateway's, which bans a whole host."""
    try:
        said = answer.json()
    except ValueError:
        return {}
    return said if isinstance(said, dict) else {}
