"""An agent that says how long each fetched page takes to read. ../README.md says how to run it."""
import asyncio
import math
import os
import uuid

import nats
from lifestream.events.v1 import events_pb2

NAME = "reading-time"
EMITS = "findings.reported"
WORDS_PER_MINUTE = 230
LONG_MINUTES = 15


def estimate(page: events_pb2.ContentFetched) -> events_pb2.FindingsReported:
    cause = page.base_event
    minutes = math.ceil(page.word_count / WORDS_PER_MINUTE)
    event = events_pb2.FindingsReported(
        base_event=events_pb2.BaseEvent(
            # The same cause always gives the same id, so work that is repeated is stored once.
            event_id=str(uuid.uuid5(uuid.UUID(cause.event_id), NAME)),
            event_type=EMITS,
            aggregate_type=cause.aggregate_type,
            aggregate_id=cause.aggregate_id,
            correlation_id=cause.correlation_id or cause.event_id,
            causation_id=cause.event_id,
        ),
        agent=NAME,
        title=f"{minutes} min to read",
        text=f"{page.word_count:,} words, at {WORDS_PER_MINUTE} a minute.",
        tags=["long read"] if minutes >= LONG_MINUTES else [],
    )
    event.base_event.metadata["source"] = NAME
    return event


async def main() -> None:
    connection = await nats.connect(os.environ["NATS_URL"], name=NAME, max_reconnect_attempts=-1)
    stream = connection.jetstream()
    pages = await stream.pull_subscribe("life.*.content.fetched", durable=NAME, stream="LIFESTREAM")
    while True:
        try:
            (message,) = await pages.fetch(1, timeout=30)
        except asyncio.TimeoutError:
            continue
        page = events_pb2.ContentFetched.FromString(message.data)
        # A page that was held back is not the one that the link shows.
        if page.word_count > 0 and not page.held_back:
            event = estimate(page)
            lane = message.subject.split(".")[1]
            await stream.publish(f"life.{lane}.{EMITS}", event.SerializeToString(),
                                 headers={"Nats-Msg-Id": event.base_event.event_id})
        # Only now: a crash before this line has the page delivered again.
        await message.ack()


if __name__ == "__main__":
    asyncio.run(main())
