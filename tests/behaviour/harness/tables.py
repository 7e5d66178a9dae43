"""The state tables, for comparing."""

STATE_TABLES = ("subjects", "links", "link_content", "link_metadata", "work", "tag_spellings", "tag_aliases",
                "paused_tasks", "todos", "temperature_readings", "annotations", "merged_links", "link_counts",
                "measurements", "measured_hours",
                "shared_links", "former_saves", "checks", "abridged_events", "subject_files", "link_pictures",
                "webhooks")


def state(stack):
    return {table: sorted(row[0] for row in stack.sql(f"select row::text from {table} as row"))
            for table in STATE_TABLES}


def ledger_ids(stack):
    return sorted(row.id for row in stack.sql("select id::text from events"))


def stream_ids(stack):
    with stack.nats() as nats:
        return sorted(message.headers.get("Nats-Msg-Id", "") for message in nats.messages())


def in_step(stack):
    return stack.api.get("/v1/status").json["database"].get("in_step")
