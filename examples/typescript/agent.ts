// An agent that warns of each reading near freezing. ../README.md says how to run it.
import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import { AckPolicy, jetstream, jetstreamManager } from "@nats-io/jetstream";
import { connect } from "@nats-io/transport-node";
import { v5 as uuidv5 } from "uuid";
import { type BaseEvent, EventSchema, ReadingRecordedSchema } from "./gen/lifestream/events/v1/events_pb.js";

const NAME = "frost-watch";
const EMITS = "frost.warned";
const STREAM = "LIFESTREAM";
const NAMESPACE = "8a1f0c52-6f0e-4a57-9d43-2b7c5e91d0a4"; // any UUID, as long as it stays the same
const FROST_CELSIUS = 3;

function warning(id: string, cause: BaseEvent, celsius: number): Uint8Array {
  const event = create(EventSchema, {
    baseEvent: {
      eventId: id,
      eventType: EMITS,
      aggregateType: cause.aggregateType,
      aggregateId: cause.aggregateId,
      correlationId: cause.correlationId || cause.eventId,
      causationId: cause.eventId,
      metadata: { source: NAME },
    },
    extraJson: JSON.stringify({ celsius }),
  });
  return toBinary(EventSchema, event);
}

// This client does not read credentials from a URL.
const url = new URL(process.env.NATS_URL ?? "nats://127.0.0.1:4222");
const connection = await connect({
  servers: url.host,
  user: decodeURIComponent(url.username),
  pass: decodeURIComponent(url.password),
  name: NAME,
  maxReconnectAttempts: -1,
});
const manager = await jetstreamManager(connection);
await manager.consumers.add(STREAM, {
  durable_name: NAME,
  filter_subject: "life.*.reading.recorded",
  ack_policy: AckPolicy.Explicit,
});

const stream = jetstream(connection);
const consumer = await stream.consumers.get(STREAM, NAME);
for await (const message of await consumer.consume()) {
  const reading = fromBinary(ReadingRecordedSchema, message.data);
  const celsius = reading.setCelsius.value;
  if (reading.baseEvent && celsius !== undefined && celsius <= FROST_CELSIUS) {
    // The same cause always gives the same id, so work that is repeated is stored once.
    const id = uuidv5(reading.baseEvent.eventId, NAMESPACE);
    const lane = message.subject.split(".")[1];
    await stream.publish(`life.${lane}.${EMITS}`, warning(id, reading.baseEvent, celsius), { msgID: id });
  }
  // Only now: a crash before this line has the reading delivered again.
  message.ack();
}
