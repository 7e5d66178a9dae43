"""Home Assistant and Todoist, with the quirks that can make a poller lose or invent something."""
import json
import threading
from datetime import datetime, timedelta, timezone
from urllib.parse import parse_qs, unquote, urlsplit

from harness import Site, wait_for
from mock_json import as_json


def ago(**span):
    return datetime.now(timezone.utc) - timedelta(**span)


def report(stack, source):
    with stack.nats() as nats:
        return json.loads(nats.request("lifestream.status.connector").body)["sources"][source]


def wait_round(stack, source):
    """Until a round that began after this call has ended well."""
    for _ in range(2):
        last = report(stack, source)["last_success"]
        wait_for(lambda: report(stack, source)["last_success"] != last, f"a round of {source}")


def reply(value, status=200):
    return as_json(value, status)


def refusal(status, error, tag, code, **extra):
    """An error as Todoist words it."""
    return reply({"error": error, "error_code": code, "error_tag": tag, "http_code": status,
                  "error_extra": {"event_id": "5d1c0f6e8a7b4c39", **extra}}, status)


class Api(Site):
    """`failure`, when it is set, is the Reply to every request."""
    token = "hunter2-secret"

    def __init__(self):
        self.failure = None
        self.lock = threading.RLock()
        super().__init__()
        self.add("*", self._serve)

    def _serve(self, request):
        if request.headers["Authorization"] != f"Bearer {self.token}":
            return reply({"error": f"bad {request.headers['Authorization']}"}, 401)
        url = urlsplit(request.path)
        fields = {name: values[0] for name, values in parse_qs(url.query or request.body.decode()).items()}
        with self.lock:
            return self.failure or self.route(request.method, unquote(url.path), fields)


class HomeAssistant(Api):
    TIMES = ("last_changed", "last_reported", "last_updated")

    def __init__(self):
        self.states = {}
        self.unrecorded = []  # states that have not reached the history yet
        super().__init__()
        self.settings = {"LIFESTREAM_HA_URL": self.url(), "LIFESTREAM_HA_TOKEN": self.token,
                         "LIFESTREAM_POLL_INTERVAL": "1"}

    def set(self, entity, state, when=None, unit="°C", device_class="temperature", late=False, **attributes):
        when = when or ago()
        row = {"entity_id": entity, "state": str(state), **dict.fromkeys(self.TIMES, when.isoformat()),
               "attributes": {"state_class": "measurement", "unit_of_measurement": unit,
                              "device_class": device_class, "friendly_name": entity.title(), **attributes},
               "context": {"id": "01JGM4Z0Q8W5T3V7X9Y2B6C1DE", "parent_id": None, "user_id": None}}
        with self.lock:
            self.states.setdefault(entity, []).append((when, row))
            if late:
                self.unrecorded.append(row)
        return when

    def route(self, method, path, fields):
        if path == "/api/states":
            return reply([rows[-1][1] for rows in self.states.values()])
        if not path.startswith("/api/history/period/"):
            return reply({}, 404)
        if "filter_entity_id" not in fields or " " in fields.get("end_time", ""):
            return reply({"message": "Invalid"}, 400)
        start = datetime.fromisoformat(path.rsplit("/", 1)[1])
        end = datetime.fromisoformat(fields.get("end_time", (start + timedelta(days=1)).isoformat()))
        recorded = [(when, row) for when, row in self.states.get(fields["filter_entity_id"], [])
                    if row not in self.unrecorded]
        recorded.sort(key=lambda change: change[0])
        rows = [row for when, row in recorded if start < when < end]
        earlier = [row for when, row in recorded if when <= start]
        if earlier and "skip_initial_state" not in fields:
            rows.insert(0, earlier[-1] | dict.fromkeys(self.TIMES, start.isoformat()))
        if "minimal_response" in fields or "no_attributes" in fields:
            rows = [row | {"attributes": {}} for row in rows]
        rows = [{key: row[key] for key in row.keys() - {"context", "last_reported"}} for row in rows]
        return reply([rows] if rows else [])


def stamp(when=None):
    return (when or ago()).strftime("%Y-%m-%dT%H:%M:%S.%fZ")


class Todoist(Api):
    PAGE = 2
    USER = "2671355"
    BLANK = {
        "items": {"user_id": USER, "section_id": None, "parent_id": None, "added_by_uid": USER,
                  "assigned_by_uid": None, "responsible_uid": None, "deadline": None, "duration": None,
                  "priority": 1, "child_order": 1, "description": "", "note_count": 0, "day_order": -1,
                  "is_collapsed": False, "is_deleted": False},
        "projects": {"can_assign_tasks": False, "child_order": 0, "color": "charcoal", "creator_uid": USER,
                     "created_at": "2024-01-01T09:00:00.000000Z", "updated_at": "2024-01-01T09:00:00.000000Z",
                     "is_archived": False, "is_deleted": False, "is_favorite": False, "is_frozen": False,
                     "view_style": "list", "default_order": 0, "description": "", "public_access": False,
                     "public_key": "", "access": {"visibility": "restricted", "configuration": {}},
                     "role": "CREATOR", "parent_id": None, "inbox_project": True, "is_collapsed": False,
                     "is_shared": False},
    }

    def __init__(self):
        self.version = 0
        self.resources = {"items": {}, "projects": {}}  # id: (version, object)
        self.activity = []
        self.has_activity_log = True
        self.full_syncs = 0
        super().__init__()
        self.settings = {"LIFESTREAM_TODOIST_URL": self.url(), "LIFESTREAM_TODOIST_TOKEN": self.token,
                         "LIFESTREAM_POLL_INTERVAL": "1"}
        self.name_project("Inbox")

    def _put(self, kind, id, fields):
        with self.lock:
            self.version += 1
            _, old = self.resources[kind].get(id, (0, {"id": id, **self.BLANK[kind]}))
            self.resources[kind][id] = (self.version, old | fields)

    def name_project(self, name):
        self._put("projects", "p1", {"name": name})

    def create(self, id, content, when=None, **fields):
        self.edit(id, when, **{"content": content, "project_id": "p1", "labels": [], "due": None,
                               "checked": False, "completed_at": None, "added_at": stamp(when), **fields})

    def edit(self, id, when=None, **fields):
        if fields.get("due"):
            fields["due"] = {"timezone": None, "string": fields["due"]["date"], "lang": "en",
                             "is_recurring": False, **fields["due"]}
        self._put("items", id, {"updated_at": stamp(when), **fields})

    def complete(self, id, when=None, next_due=None):
        """With `next_due` the task recurs, and only the activity log shows that it was not postponed."""
        when = when or ago()
        with self.lock:
            content = self.resources["items"][id][1]["content"]
            extra = {"client": "Mozilla/5.0; Todoist/9000", "content": content, "note_count": 0}
            self.activity.insert(0, {
                "id": 2140292930587728 * 10**21 + len(self.activity), "object_type": "item", "object_id": id,
                "event_type": "completed", "event_date": stamp(when + timedelta(milliseconds=3)),
                "parent_project_id": "p1", "parent_item_id": None, "initiator_id": self.USER,
                "extra_data": extra | ({"is_recurring": True} if next_due else {}), "extra_data_id": None,
                "source": "clickhouse"})
            if next_due:
                self.edit(id, when, due={"date": next_due, "is_recurring": True})
            else:
                self.edit(id, when, checked=True, completed_at=stamp(when))

    def delete(self, id):
        self.edit(id, is_deleted=True, content="", labels=[], due=None, project_id="", checked=False)

    def route(self, method, path, fields):
        if (method, path) == ("POST", "/api/v1/sync"):
            return self._sync(fields)
        if path == "/api/v1/activities" and json.loads(fields["object_event_types"]) == ["item:completed"]:
            if not self.has_activity_log or "date_from" in fields:
                return refusal(403, "Forbidden", "FORBIDDEN", 403)
            return self._page("results", self.activity, fields)
        if path == "/api/v1/tasks/completed/by_completion_date":
            since, until = (datetime.fromisoformat(fields[name]) for name in ("since", "until"))
            if until - since > timedelta(days=90):
                return refusal(400, "Invalid argument value", "INVALID_ARGUMENT_VALUE", 20, argument="until")
            done = [task for _, task in self.resources["items"].values()
                    if task["checked"] and stamp(since) <= task["completed_at"] < stamp(until)]
            return self._page("items", done, fields)
        return refusal(404, "Not found", "NOT_FOUND", 478)

    def _sync(self, fields):
        full = fields["sync_token"] == "*"
        self.full_syncs += full
        since = 0 if full else int(fields["sync_token"].removeprefix("a+b/"))
        answer = {kind: [value for version, value in self.resources[kind].values() if version > since
                         and not (full and (value["is_deleted"] or value.get("checked")))]
                  for kind in json.loads(fields["resource_types"])}
        answer |= {"full_sync_date_utc": ago().strftime("%Y-%m-%dT%H:%M:%SZ")} if full else {}
        return reply({"sync_token": f"a+b/{self.version}", "full_sync": full, "temp_id_mapping": {}, **answer})

    def _page(self, key, values, fields):
        first = int(fields.get("cursor", 0))
        more = first + self.PAGE < len(values)
        return reply({key: values[first:first + self.PAGE],
                      "next_cursor": str(first + self.PAGE) if more else None})
