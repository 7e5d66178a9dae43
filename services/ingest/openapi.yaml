openapi: 3.1.0
info:
  title: lifestream
  version: '1'
  description: |
    A self-hosted, append-only log of your digital life.

    An operation's `security` names the least scope that it needs: `save`, `read`, `full` (which has both) or
    `owner`. With none named, any token will do. Times are ISO 8601, and one without a zone is UTC.
    A write that gets 503 is not known to be stored: send it again. A read gets 503 if the database
    does not answer in time. The header `Lifestream-Change` of a write's answer is the id that undoes it.
  license: {name: MIT, identifier: MIT}
tags:
  - {name: links, description: The library}
  - {name: transfer, description: Import and export}
  - {name: log, description: Events and their causes}
  - {name: feeds, description: Feeds and their inbox}
  - {name: life, description: Todos and sensors}
  - {name: rules, description: Changing the links that come to match a search}
  - {name: webhooks, description: Announcing events to other programs}
  - {name: service, description: The pipeline}
  - {name: recovery, description: 'Backups, rebuilding and forgetting'}
  - {name: tokens, description: A token for each device}
  - {name: browser, description: 'Signing in with a cookie; its writes need the header X-Lifestream'}
  - {name: public, description: What anyone may read}
  - {name: linkding, description: "What linkding's clients call. To a save token, the library looks empty."}

paths:
  /healthz:
    get:
      operationId: getLiveness
      summary: Whether the process is alive
      tags: [service]
      security: []
      responses:
        '200':
          description: It is
          content: {application/json: {schema: {$ref: '#/components/schemas/Health'}}}
        default: {$ref: '#/components/responses/Problem'}
  /readyz:
    get:
      operationId: getReadiness
      summary: Whether NATS and PostgreSQL answer
      tags: [service]
      security: []
      responses:
        '200':
          description: They do
          content: {application/json: {schema: {$ref: '#/components/schemas/Health'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/openapi.yaml:
    get:
      operationId: getDescription
      summary: This file
      tags: [service]
      security: [{token: []}]
      responses:
        '200':
          description: OpenAPI 3.1
          content: {application/yaml: {}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/status:
    get:
      operationId: getStatus
      summary: "The services, the counts and the backlog"
      tags: [service]
      security: [{token: [read]}]
      responses:
        '200':
          description: A part that is away has an error in its place
          content: {application/json: {schema: {$ref: '#/components/schemas/Status'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/links:
    get:
      operationId: listLinks
      summary: List the library, or search it exactly
      description: A search by words gets 503 while no searcher answers, or its index is catching up.
      tags: [links]
      security: [{token: [read]}]
      parameters:
        - $ref: '#/components/parameters/Search'
        - $ref: '#/components/parameters/Within'
        - $ref: '#/components/parameters/Tag'
        - {name: sort, in: query, schema: {enum: [best, saved, modified, title]}}
        - {name: order, in: query, schema: {enum: [asc, desc]}}
        - $ref: '#/components/parameters/AsOf'
        - $ref: '#/components/parameters/Limit'
        - $ref: '#/components/parameters/Cursor'
      responses:
        '200':
          description: Entries
          content: {application/json: {schema: {$ref: '#/components/schemas/EntryPage'}}}
        default: {$ref: '#/components/responses/Problem'}
    post:
      operationId: saveLink
      summary: Save a link
      tags: [links]
      security: [{token: [save]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/MadeAt'
        - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/NewLink'}}
      responses:
        '201':
          description: Stored
          content: {application/json: {schema: {$ref: '#/components/schemas/Receipt'}}}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/notes:
    post:
      operationId: writeNote
      summary: Write a note
      description: It is an entry of the library, read and changed under /v1/links.
      tags: [links]
      security: [{token: [save]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/MadeAt'
        - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/NewNote'}}
      responses:
        '201':
          description: Stored
          content: {application/json: {schema: {$ref: '#/components/schemas/Receipt'}}}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/files:
    post:
      operationId: uploadFile
      summary: Upload a file of up to 200 MiB
      description: It is an entry of the library, read and changed under /v1/links. The same bytes are the same entry.
      tags: [links]
      security: [{token: [save]}]
      parameters:
        - {name: name, in: query, required: true, schema: {type: string, maxLength: 255}}
        - {name: title, in: query, schema: {type: string}}
        - {name: note, in: query, schema: {type: string}}
        - {name: tag, in: query, schema: {type: array, items: {type: string}}}
        - {name: source_context, in: query, schema: {type: string}}
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/MadeAt'
        - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: true
        content:
          '*/*': {schema: {type: string, format: binary}}
      responses:
        '201':
          description: Stored
          content: {application/json: {schema: {$ref: '#/components/schemas/Receipt'}}}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/links/count:
    get:
      operationId: countLinks
      summary: Count the matches of a search
      tags: [links]
      security: [{token: [read]}]
      parameters:
        - $ref: '#/components/parameters/Search'
        - $ref: '#/components/parameters/Within'
        - $ref: '#/components/parameters/Tag'
      responses:
        '200':
          description: The number
          content: {application/json: {schema: {$ref: '#/components/schemas/Count'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/search:
    get:
      operationId: search
      summary: Find links, annotations, todos and events from half a memory
      description: >-
        Plain words are hints; quotes, negations and filters bind. To count or change what a search finds, use the
        exact one. A search by words gets 503 while no searcher answers, or its index is catching up.
      tags: [links]
      security: [{token: [read]}]
      parameters:
        - {name: q, in: query, required: true, schema: {type: string}, description: In the syntax of the exact search}
        - name: kind
          in: query
          description: By default all
          explode: false
          schema: {type: array, items: {enum: [link, note, file, annotation, todo, appointment, place, track, event]}}
        - $ref: '#/components/parameters/Within'
        - $ref: '#/components/parameters/Tag'
        - $ref: '#/components/parameters/Limit'
        - $ref: '#/components/parameters/Cursor'
      responses:
        '200':
          description: The best first, exact and near matches mixed
          content: {application/json: {schema: {$ref: '#/components/schemas/ResultPage'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/links/find:
    get:
      operationId: findLink
      summary: Whether an address is saved
      tags: [links]
      security: [{token: [read]}]
      parameters: [{name: url, in: query, required: true, schema: {type: string}}]
      responses:
        '200':
          description: The address as a save would read it, and its entry or null
          content:
            application/json:
              schema:
                type: object
                properties: {url: {type: string}, entry: {anyOf: [$ref: '#/components/schemas/Entry', type: 'null']}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/changes/{correlation_id}/undo:
    parameters: [{name: correlation_id, in: path, required: true, schema: {type: string}}]
    post:
      operationId: undoChange
      summary: Take back what one write did to links, annotations, tags, feeds and their items
      parameters:
        - name: by
          in: query
          description: The path names the write by the Idempotency-Key that it was sent with
          schema: {type: string, enum: [key]}
      tags: [links]
      security: [{token: [full]}]
      responses:
        '200':
          description: How many subjects it had changed
          content: {application/json: {schema: {type: object, properties: {subjects: {type: integer}}}}}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/links/bulk:
    post:
      operationId: changeLinks
      summary: "Edit, trash or restore many entries"
      tags: [links]
      security: [{token: [full]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/MadeAt'
        - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/BulkChange'}}
      responses:
        '200':
          description: How many
          content: {application/json: {schema: {$ref: '#/components/schemas/LinkCount'}}}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/links/{subject_id}:
    parameters: [{name: subject_id, in: path, required: true, schema: {type: string}}]
    get:
      operationId: getLink
      summary: "One entry, with its text"
      tags: [links]
      security: [{token: [read]}]
      parameters:
        - $ref: '#/components/parameters/AsOf'
      responses:
        '200':
          description: The entry
          content: {application/json: {schema: {$ref: '#/components/schemas/Entry'}}}
        default: {$ref: '#/components/responses/Problem'}
    patch:
      operationId: editLink
      summary: Change an entry
      tags: [links]
      security: [{token: [full]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/MadeAt'
        - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/Changes'}}
      responses:
        '200':
          description: The entry
          content: {application/json: {schema: {$ref: '#/components/schemas/Entry'}}}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      operationId: trashLink
      summary: Move an entry to the trash
      tags: [links]
      security: [{token: [full]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/MadeAt'
        - $ref: '#/components/parameters/Prefer'
      responses:
        '204': {description: Done}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/links/{subject_id}/related:
    parameters: [{name: subject_id, in: path, required: true, schema: {type: string}}]
    get:
      operationId: listRelatedLinks
      summary: The entries that are nearest to this one
      description: By meaning, or without a model by shared words.
      tags: [links]
      security: [{token: [read]}]
      parameters: [{name: limit, in: query, schema: {type: integer, minimum: 1, default: 10}}]
      responses:
        '200':
          description: One page, the nearest first
          content: {application/json: {schema: {$ref: '#/components/schemas/EntryPage'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/links/{subject_id}/place:
    parameters: [{name: subject_id, in: path, required: true, schema: {type: string}}]
    put:
      operationId: keepPlace
      summary: Say how far an entry has been read
      tags: [links]
      security: [{token: [full]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/MadeAt'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                progress: {type: number, minimum: 0, maximum: 1}
                text: {type: string, description: The words at the place}
      responses:
        '204': {description: Done}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/links/{subject_id}/restore:
    parameters: [{name: subject_id, in: path, required: true, schema: {type: string}}]
    post:
      operationId: restoreLink
      summary: Bring an entry back from the trash
      tags: [links]
      security: [{token: [full]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/MadeAt'
        - $ref: '#/components/parameters/Prefer'
      responses:
        '200':
          description: The entry
          content: {application/json: {schema: {$ref: '#/components/schemas/Entry'}}}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/links/{subject_id}/split:
    parameters: [{name: subject_id, in: path, required: true, schema: {type: string}}]
    post:
      operationId: splitLink
      summary: Show the links of a merged entry apart
      tags: [links]
      security: [{token: [full]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/MadeAt'
        - $ref: '#/components/parameters/Prefer'
      responses:
        '200':
          description: The entry
          content: {application/json: {schema: {$ref: '#/components/schemas/Entry'}}}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/links/{subject_id}/versions:
    parameters: [{name: subject_id, in: path, required: true, schema: {type: string}}]
    get:
      operationId: listVersions
      summary: Each different text that an entry has had
      tags: [links]
      security: [{token: [read]}]
      responses:
        '200':
          description: The newest first
          content: {application/json: {schema: {$ref: '#/components/schemas/Versions'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/links/{subject_id}/source:
    parameters: [{name: subject_id, in: path, required: true, schema: {type: string}}]
    get:
      operationId: getSource
      summary: The document that a text was read from
      tags: [links]
      security: [{token: [read]}]
      parameters:
        - {name: version, in: query, schema: {type: string}, description: Else the one that shows}
        - {name: part, in: query, schema: {type: integer, minimum: 1, default: 1}}
      responses:
        '200':
          description: As the site sent it
          content: {application/octet-stream: {}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/versions/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get:
      operationId: getVersion
      summary: One version with its text
      tags: [links]
      security: [{token: [read]}]
      responses:
        '200':
          description: The version
          content: {application/json: {schema: {$ref: '#/components/schemas/Version'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/versions/{id}/restore:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    post:
      operationId: restoreVersion
      summary: Make a version the one that shows
      tags: [links]
      security: [{token: [full]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/MadeAt'
        - $ref: '#/components/parameters/Prefer'
      responses:
        '200':
          description: Stored
          content: {application/json: {schema: {$ref: '#/components/schemas/Receipt'}}}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/checks:
    get:
      operationId: listChecks
      summary: The last twenty checks for dead links
      tags: [service]
      security: [{token: [read]}]
      responses:
        '200':
          description: One of the whole library comes first while it is under way
          content: {application/json: {schema: {$ref: '#/components/schemas/Checks'}}}
        default: {$ref: '#/components/responses/Problem'}
    post:
      operationId: startCheck
      summary: Check for dead links
      tags: [service]
      security: [{token: [full]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/MadeAt'
        - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/NewCheck'}}
      responses:
        '201':
          description: The check, which may have been under way already
          content: {application/json: {schema: {$ref: '#/components/schemas/StartedCheck'}}}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/checks/{subject_id}:
    parameters: [{name: subject_id, in: path, required: true, schema: {type: string}}]
    get:
      operationId: getCheck
      summary: How far a check has got
      tags: [service]
      security: [{token: [read]}]
      responses:
        '200':
          description: The check
          content: {application/json: {schema: {$ref: '#/components/schemas/Check'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/tags:
    get:
      operationId: listTags
      summary: "The tags in use, the most used first"
      description: With as_of, each page counts some of the entries, in no order. Add them up.
      tags: [links]
      security: [{token: [read]}]
      parameters:
        - $ref: '#/components/parameters/Search'
        - $ref: '#/components/parameters/Within'
        - $ref: '#/components/parameters/Tag'
        - $ref: '#/components/parameters/AsOf'
        - $ref: '#/components/parameters/Cursor'
      responses:
        '200':
          description: Tags
          content: {application/json: {schema: {$ref: '#/components/schemas/TagPage'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/tags/find:
    get:
      operationId: findTag
      summary: The tag that a spelling means
      tags: [links]
      security: [{token: [read]}]
      parameters: [{name: name, in: query, schema: {type: string}}]
      responses:
        '200':
          description: It, or null
          content:
            application/json:
              schema: {type: object, properties: {tag: {anyOf: [$ref: '#/components/schemas/Tag', type: 'null']}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/tags/rename:
    post:
      operationId: renameTag
      summary: "Rename a tag, or merge it into another"
      tags: [links]
      security: [{token: [full]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/MadeAt'
        - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/Rename'}}
      responses:
        '200':
          description: Stored
          content: {application/json: {schema: {$ref: '#/components/schemas/Receipt'}}}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/tags/merges:
    get:
      operationId: listTagMerges
      summary: Pairs of tags that seem to be one
      tags: [links]
      security: [{token: [read]}]
      responses:
        '200':
          description: The renames that would merge them
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      type: object
                      properties: {from: {$ref: '#/components/schemas/Tag'}, to: {$ref: '#/components/schemas/Tag'}}
                  next: {type: 'null'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/links/{subject_id}/suggested-tags:
    get:
      operationId: suggestTags
      summary: Your tags that come nearest to a link
      tags: [links]
      security: [{token: [read]}]
      parameters: [{name: subject_id, in: path, required: true, schema: {type: string}}]
      responses:
        '200':
          description: Up to six that it does not have, the best first
          content:
            application/json:
              schema:
                type: object
                properties:
                  items: {type: array, items: {type: object, properties: {name: {type: string}}}}
                  next: {type: 'null'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/tags/delete:
    post:
      operationId: deleteTag
      summary: Take a tag off every link
      tags: [links]
      security: [{token: [full]}]
      requestBody:
        required: true
        content:
          application/json: {schema: {type: object, required: [name], properties: {name: {type: string}}}}
      responses:
        '200':
          description: The tag, and how many links had it
          content:
            application/json:
              schema:
                type: object
                properties:
                  event_id: {type: string}
                  subject_id: {type: string}
                  correlation_id: {type: string}
                  name: {type: string}
                  links: {type: integer}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/tags/undo:
    post:
      operationId: undoRename
      summary: "Take back a rename, a merge or a deletion"
      tags: [links]
      security: [{token: [full]}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              description: With neither key, the last rename or deletion of all.
              properties:
                event_id: {type: string, description: Of a tag.renamed}
                from: {type: string, description: The last rename or deletion of this name}
      responses:
        '200':
          description: What was undone; `to` is null for a deletion
          content: {application/json: {schema: {$ref: '#/components/schemas/UndoneRename'}}}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
  /mcp:
    post:
      operationId: serveAssistant
      summary: The Model Context Protocol; the token's scope decides which tools there are
      tags: [links]
      security: [{token: []}]
      parameters:
        - {name: zone, in: query, schema: {type: string}, description: "The user's, such as Europe/Berlin; by default the server's"}
        - {name: MCP-Protocol-Version, in: header, schema: {type: string}}
        - {name: Mcp-Method, in: header, schema: {type: string}, description: From the revision 2026-07-28 on}
        - {name: Mcp-Name, in: header, schema: {type: string}, description: 'Likewise, the tool that is called'}
      requestBody:
        description: A JSON-RPC 2.0 message, or up to 20 of them
        content:
          application/json: {schema: {type: [object, array]}}
      responses:
        '200':
          description: Its response
          content: {application/json: {schema: {type: [object, array]}}}
        '202': {description: It was a notification}
        default:
          description: A JSON-RPC error
          content: {application/json: {schema: {type: object}}}
  /owntracks:
    post:
      operationId: receiveOwnTracks
      summary: OwnTracks' HTTP mode; the token may be the password of HTTP Basic
      tags: [life]
      security: [{token: [save]}]
      parameters:
        - {name: d, in: query, schema: {type: string}, description: The device}
        - {name: X-Limit-D, in: header, schema: {type: string}, description: The device}
      requestBody:
        description: One message, which may be encrypted. Only those of the _type location are stored
        content:
          application/json: {schema: {type: object}}
      responses:
        '200':
          description: Messages for the app, usually none
          content: {application/json: {schema: {type: array, items: {type: object}}}}
        '202':
          description: In the stream, but not yet confirmed by the ledger
          content: {application/json: {schema: {type: array}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/stays:
    get:
      operationId: listStays
      summary: Stays and journeys, of the last 24 hours or of up to 62 days
      tags: [life]
      security: [{token: [read]}]
      parameters:
        - $ref: '#/components/parameters/Since'
        - $ref: '#/components/parameters/Until'
        - {name: paths, in: query, schema: {type: boolean}, description: Add each journey's track}
      responses:
        '200':
          description: In order of time
          content: {application/json: {schema: {$ref: '#/components/schemas/LegPage'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/feeds:
    get:
      operationId: listFeeds
      summary: The feeds that you follow
      tags: [feeds]
      security: [{token: [read]}]
      responses:
        '200':
          description: All of them, by title
          content: {application/json: {schema: {$ref: '#/components/schemas/FeedPage'}}}
        default: {$ref: '#/components/responses/Problem'}
    post:
      operationId: subscribe
      summary: Follow a feed, or the feed of a page
      tags: [feeds]
      security: [{token: [full]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/FeedChoices'}}}
      responses:
        '200':
          description: You follow it already
          content: {application/json: {schema: {$ref: '#/components/schemas/Subscribed'}}}
        '201':
          description: Stored, and the fetcher polls it next
          content: {application/json: {schema: {$ref: '#/components/schemas/Subscribed'}}}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/feeds/import:
    post:
      operationId: importFeeds
      summary: Follow the feeds of an OPML file, with its folders as tags
      tags: [feeds]
      security: [{token: [full]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: true
        content: {text/x-opml: {}}
      responses:
        '200':
          description: Stored as one change, which can be undone. Feeds that you follow already stay as they are
          content:
            application/json:
              schema:
                type: object
                required: [correlation_id, new, existing, skipped]
                properties:
                  correlation_id: {type: [string, 'null'], format: uuid, description: Null if no feed was new}
                  new: {type: integer}
                  existing: {type: integer}
                  skipped:
                    type: array
                    items:
                      type: object
                      required: [line, url, reason]
                      properties: {line: {type: integer}, url: {type: string}, reason: {type: string}}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/feeds/export:
    get:
      operationId: exportFeeds
      summary: The feeds that you follow, as OPML
      tags: [feeds]
      security: [{token: [full]}]
      responses:
        '200':
          description: Each feed in a folder for each of its tags, with its whole address
          content: {text/x-opml: {}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/feeds/{subject_id}:
    parameters: [{name: subject_id, in: path, required: true, schema: {type: string}}]
    get:
      operationId: getFeed
      summary: A feed, and how its polls go
      tags: [feeds]
      security: [{token: [read]}]
      responses:
        '200':
          description: The feed
          content: {application/json: {schema: {$ref: '#/components/schemas/Feed'}}}
        default: {$ref: '#/components/responses/Problem'}
    patch:
      operationId: editFeed
      summary: Change a feed's address, title or tags, or whether it saves
      tags: [feeds]
      security: [{token: [full]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/FeedChoices'}}}
      responses:
        '200':
          description: Stored
          content: {application/json: {schema: {$ref: '#/components/schemas/Receipt'}}}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      operationId: unsubscribe
      summary: Stop following a feed. The links that were saved from it stay
      tags: [feeds]
      security: [{token: [full]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/Prefer'
      responses:
        '200':
          description: Stored
          content: {application/json: {schema: {$ref: '#/components/schemas/Receipt'}}}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/feeds/{subject_id}/refresh:
    parameters: [{name: subject_id, in: path, required: true, schema: {type: string}}]
    post:
      operationId: refreshFeed
      summary: Poll a feed now, unless its site has asked for a pause
      tags: [feeds]
      security: [{token: [full]}]
      responses:
        '200':
          description: The feed afterwards, with how many items were found
          content: {application/json: {schema: {$ref: '#/components/schemas/Feed'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/feeds/{subject_id}/items:
    parameters: [{name: subject_id, in: path, required: true, schema: {type: string}}]
    get:
      operationId: listFeedItems
      summary: A feed's items
      tags: [feeds]
      security: [{token: [read]}]
      parameters:
        - {name: state, in: query, schema: {enum: [waiting, saved, dismissed, earlier, all], default: all}}
        - {name: order, in: query, schema: {enum: [newest, nearest], default: newest}}
        - $ref: '#/components/parameters/Limit'
        - $ref: '#/components/parameters/Cursor'
      responses:
        '200':
          description: A page of them
          content: {application/json: {schema: {$ref: '#/components/schemas/FeedItemPage'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/inbox:
    get:
      operationId: listInbox
      summary: The items that wait, of all feeds
      tags: [feeds]
      security: [{token: [read]}]
      parameters:
        - {name: feed, in: query, schema: {type: string}}
        - {name: state, in: query, schema: {enum: [waiting, saved, dismissed, earlier, all], default: waiting}}
        - {name: order, in: query, schema: {enum: [newest, nearest], default: newest}}
        - $ref: '#/components/parameters/Limit'
        - $ref: '#/components/parameters/Cursor'
      responses:
        '200':
          description: A page of them
          content: {application/json: {schema: {$ref: '#/components/schemas/FeedItemPage'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/inbox/save:
    post:
      operationId: saveItems
      summary: Save items as links
      tags: [feeds]
      security: [{token: [full]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/ItemChoice'}}}
      responses:
        '200':
          description: Stored as one change, which can be undone
          content: {application/json: {schema: {$ref: '#/components/schemas/ItemsSorted'}}}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/inbox/dismiss:
    post:
      operationId: dismissItems
      summary: Take items out of the inbox
      tags: [feeds]
      security: [{token: [full]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/ItemChoice'}}}
      responses:
        '200':
          description: Stored as one change, which can be undone
          content: {application/json: {schema: {$ref: '#/components/schemas/ItemsSorted'}}}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/inbox/restore:
    post:
      operationId: restoreItems
      summary: Put items into the inbox
      tags: [feeds]
      security: [{token: [full]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/ItemChoice'}}}
      responses:
        '200':
          description: Stored as one change, which can be undone
          content: {application/json: {schema: {$ref: '#/components/schemas/ItemsSorted'}}}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/places:
    get:
      operationId: listPlaces
      summary: The places that have names
      tags: [life]
      security: [{token: [read]}]
      responses:
        '200':
          description: By name
          content: {application/json: {schema: {$ref: '#/components/schemas/PlacePage'}}}
        default: {$ref: '#/components/responses/Problem'}
    post:
      operationId: namePlace
      summary: Name a spot, or rename the place that is there unless the radius differs
      tags: [life]
      security: [{token: [full]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/MadeAt'
        - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/Place'}}
      responses:
        '201':
          description: Stored
          content: {application/json: {schema: {$ref: '#/components/schemas/Receipt'}}}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/places/import:
    post:
      operationId: importGpx
      summary: Import the track points of a GPX file
      tags: [life]
      security: [{token: [full]}]
      parameters:
        - {name: device, in: query, schema: {type: string, default: gpx}}
        - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: true
        content: {application/gpx+xml: {}}
      responses:
        '200':
          description: Nothing was new
          content: {application/json: {schema: {$ref: '#/components/schemas/GpxReport'}}}
        '201':
          description: Stored
          content: {application/json: {schema: {$ref: '#/components/schemas/GpxReport'}}}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/places/{subject_id}:
    parameters: [{name: subject_id, in: path, required: true, schema: {type: string}}]
    get:
      operationId: getPlace
      summary: A place, and when you were last there
      tags: [life]
      security: [{token: [read]}]
      responses:
        '200':
          description: The place
          content: {application/json: {schema: {$ref: '#/components/schemas/Place'}}}
        default: {$ref: '#/components/responses/Problem'}
    patch:
      operationId: changePlace
      summary: Rename, move or resize a place
      tags: [life]
      security: [{token: [full]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/MadeAt'
        - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/Place'}}
      responses:
        '200':
          description: Stored
          content: {application/json: {schema: {$ref: '#/components/schemas/Receipt'}}}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      operationId: unnamePlace
      summary: Take a place's name away
      tags: [life]
      security: [{token: [full]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/MadeAt'
        - $ref: '#/components/parameters/Prefer'
      responses:
        '204': {description: Done}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/searches:
    get:
      operationId: listSearches
      summary: "The saved searches, in the sidebar's order"
      tags: [links]
      security: [{token: [read]}]
      parameters:
        - {name: counts, in: query, schema: {type: boolean, default: true}}
      responses:
        '200':
          description: All of them
          content: {application/json: {schema: {$ref: '#/components/schemas/SavedSearches'}}}
        default: {$ref: '#/components/responses/Problem'}
    post:
      operationId: saveSearch
      summary: Save a search
      tags: [links]
      security: [{token: [full]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/SavedSearch'}}
      responses:
        '201':
          description: Stored
          content: {application/json: {schema: {$ref: '#/components/schemas/SavedSearch'}}}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/searches/{search}:
    parameters: [{name: search, in: path, required: true, schema: {type: string}, description: Its subject id or its slug}]
    get:
      operationId: getSearch
      summary: One saved search
      tags: [links]
      security: [{token: [read]}]
      responses:
        '200':
          description: The search
          content: {application/json: {schema: {$ref: '#/components/schemas/SavedSearch'}}}
        default: {$ref: '#/components/responses/Problem'}
    patch:
      operationId: changeSearch
      summary: Change the name, query or place of a saved search
      tags: [links]
      security: [{token: [full]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/SavedSearch'}}
      responses:
        '200':
          description: Stored
          content: {application/json: {schema: {$ref: '#/components/schemas/SavedSearch'}}}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      operationId: deleteSearch
      summary: Delete a saved search that no other query names
      tags: [links]
      security: [{token: [full]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/Prefer'
      responses:
        '204': {description: Done}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/searches/{search}/feed:
    parameters: [{name: search, in: path, required: true, schema: {type: string}, description: Its subject id or its slug}]
    post:
      operationId: openSearchFeed
      summary: Give its private feed a new address, and end the last
      tags: [links]
      security: [{token: [full]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/Prefer'
      responses:
        '201':
          description: The address is shown only this once
          content: {application/json: {schema: {$ref: '#/components/schemas/SearchFeed'}}}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      operationId: endSearchFeed
      summary: End its private feed
      tags: [links]
      security: [{token: [full]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/Prefer'
      responses:
        '204': {description: Done}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
  /private/{key}/feed.atom:
    parameters: [{name: key, in: path, required: true, schema: {type: string}}]
    get:
      operationId: getSearchFeed
      summary: A saved search's newest matches, for whoever has the key
      tags: [links]
      security: []
      responses:
        '200':
          description: The feed
          content: {application/atom+xml: {}}
        '304': {description: It still has the ETag in If-None-Match}
        default: {$ref: '#/components/responses/Problem'}
  /v1/rules:
    get:
      operationId: listRules
      summary: All the rules
      tags: [rules]
      security: [{token: [read]}]
      responses:
        '200':
          description: The oldest first
          content: {application/json: {schema: {$ref: '#/components/schemas/RulePage'}}}
        default: {$ref: '#/components/responses/Problem'}
    post:
      operationId: createRule
      summary: Make a rule, which acts from now on
      tags: [rules]
      security: [{token: [full]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/MadeAt'
        - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/RuleSettings'}}
      responses:
        '201':
          description: Stored
          content: {application/json: {schema: {$ref: '#/components/schemas/Rule'}}}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/rules/{subject_id}:
    parameters: [{name: subject_id, in: path, required: true, schema: {type: string}}]
    get:
      operationId: getRule
      summary: One rule
      tags: [rules]
      security: [{token: [read]}]
      responses:
        '200':
          description: The rule
          content: {application/json: {schema: {$ref: '#/components/schemas/Rule'}}}
        default: {$ref: '#/components/responses/Problem'}
    patch:
      operationId: changeRule
      summary: Replace some of a rule's settings
      tags: [rules]
      security: [{token: [full]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/MadeAt'
        - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/RuleSettings'}}
      responses:
        '200':
          description: Stored
          content: {application/json: {schema: {$ref: '#/components/schemas/Rule'}}}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      operationId: removeRule
      summary: Delete a rule, and leave what it did
      tags: [rules]
      security: [{token: [full]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/MadeAt'
        - $ref: '#/components/parameters/Prefer'
      responses:
        '204': {description: Done}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/rules/{subject_id}/apply:
    parameters: [{name: subject_id, in: path, required: true, schema: {type: string}}]
    post:
      operationId: applyRule
      summary: Change the links that it finds and has not acted on, as one change
      tags: [rules]
      security: [{token: [full]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/MadeAt'
        - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: false
        content:
          application/json: {schema: {$ref: '#/components/schemas/RuleApplication'}}
      responses:
        '200':
          description: Done, or counted
          content: {application/json: {schema: {$ref: '#/components/schemas/RuleApplied'}}}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/webhooks:
    get:
      operationId: listWebhooks
      summary: The webhooks, and how their receivers are doing
      tags: [webhooks]
      security: [{token: [owner]}]
      responses:
        '200':
          description: The oldest first
          content: {application/json: {schema: {$ref: '#/components/schemas/WebhookPage'}}}
        default: {$ref: '#/components/responses/Problem'}
    post:
      operationId: addWebhook
      summary: Have events posted to an address
      tags: [webhooks]
      security: [{token: [owner]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/WebhookSettings'}}
      responses:
        '201':
          description: Stored; the secret is not shown again
          content: {application/json: {schema: {$ref: '#/components/schemas/WebhookReceipt'}}}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/webhooks/{subject_id}:
    parameters: [{name: subject_id, in: path, required: true, schema: {type: string}}]
    get:
      operationId: getWebhook
      summary: One webhook
      tags: [webhooks]
      security: [{token: [owner]}]
      responses:
        '200':
          description: The webhook
          content: {application/json: {schema: {$ref: '#/components/schemas/Webhook'}}}
        default: {$ref: '#/components/responses/Problem'}
    patch:
      operationId: changeWebhook
      summary: Change some of a webhook's settings
      tags: [webhooks]
      security: [{token: [owner]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/WebhookSettings'}}
      responses:
        '200':
          description: Stored
          content: {application/json: {schema: {$ref: '#/components/schemas/WebhookReceipt'}}}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      operationId: removeWebhook
      summary: Remove a webhook, and drop what waits for it
      tags: [webhooks]
      security: [{token: [owner]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/Prefer'
      responses:
        '204': {description: Done}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/webhooks/{subject_id}/test:
    parameters: [{name: subject_id, in: path, required: true, schema: {type: string}}]
    post:
      operationId: testWebhook
      summary: Send a test, once
      tags: [webhooks]
      security: [{token: [owner]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/Prefer'
      responses:
        '201':
          description: A webhook.delivered or webhook.failed follows under its correlation id
          content: {application/json: {schema: {$ref: '#/components/schemas/Receipt'}}}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/webhooks/{subject_id}/rotate:
    parameters: [{name: subject_id, in: path, required: true, schema: {type: string}}]
    post:
      operationId: rotateWebhook
      summary: Sign with a new secret
      tags: [webhooks]
      security: [{token: [owner]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/Prefer'
      responses:
        '201':
          description: Stored; the secret is not shown again
          content: {application/json: {schema: {$ref: '#/components/schemas/WebhookReceipt'}}}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/annotations:
    get:
      operationId: listAnnotations
      summary: Quotes and notes on links
      tags: [links]
      security: [{token: [read]}]
      parameters:
        - {name: link_subject_id, in: query, schema: {type: string}}
        - $ref: '#/components/parameters/Limit'
        - $ref: '#/components/parameters/Cursor'
      responses:
        '200':
          description: Annotations
          content: {application/json: {schema: {$ref: '#/components/schemas/AnnotationPage'}}}
        default: {$ref: '#/components/responses/Problem'}
    post:
      operationId: addAnnotation
      summary: Annotate a link
      tags: [links]
      security: [{token: [full]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/MadeAt'
        - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/Annotation'}}
      responses:
        '201':
          description: Stored
          content: {application/json: {schema: {$ref: '#/components/schemas/Receipt'}}}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/annotations/{subject_id}:
    parameters: [{name: subject_id, in: path, required: true, schema: {type: string}}]
    put:
      operationId: replaceAnnotation
      summary: Replace an annotation
      tags: [links]
      security: [{token: [full]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/MadeAt'
        - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/Annotation'}}
      responses:
        '200':
          description: Stored
          content: {application/json: {schema: {$ref: '#/components/schemas/Receipt'}}}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      operationId: removeAnnotation
      summary: Remove an annotation
      tags: [links]
      security: [{token: [full]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/MadeAt'
        - $ref: '#/components/parameters/Prefer'
      responses:
        '204': {description: Done}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/export:
    get:
      operationId: exportLinks
      summary: The library as a file
      tags: [transfer]
      security: [{token: [read]}]
      parameters:
        - {name: format, in: query, schema: {enum: [jsonl, html, csv, markdown, folder, epub]}}
        - {name: link, in: query, description: One entry in place of a search, schema: {type: string}}
        - {name: title, in: query, description: Of a book, schema: {type: string}}
        - $ref: '#/components/parameters/Search'
        - $ref: '#/components/parameters/Within'
        - $ref: '#/components/parameters/Tag'
      responses:
        '200':
          description: Streamed; Markdown is a ZIP of files
          content:
            application/x-ndjson: {}
            text/html: {}
            text/csv: {}
            application/zip: {}
            application/epub+zip: {}
        default: {$ref: '#/components/responses/Problem'}
  /opds:
    get:
      operationId: listShelves
      summary: The catalogue for e-readers
      tags: [transfer]
      security: [{token: [read]}]
      responses:
        '200':
          description: OPDS 1.2. The token may be the password of HTTP Basic
          content: {application/atom+xml: {}}
        default: {$ref: '#/components/responses/Problem'}
  /opds/tags:
    get:
      operationId: listTagShelves
      summary: Its tags
      tags: [transfer]
      security: [{token: [read]}]
      parameters:
        - $ref: '#/components/parameters/Cursor'
      responses:
        '200':
          description: OPDS 1.2. The token may be the password of HTTP Basic
          content: {application/atom+xml: {}}
        default: {$ref: '#/components/responses/Problem'}
  /opds/links:
    get:
      operationId: listShelf
      summary: The books of a search
      tags: [transfer]
      security: [{token: [read]}]
      parameters:
        - $ref: '#/components/parameters/Search'
        - $ref: '#/components/parameters/Tag'
        - {name: title, in: query, schema: {type: string}}
        - $ref: '#/components/parameters/Cursor'
      responses:
        '200':
          description: OPDS 1.2. The token may be the password of HTTP Basic
          content: {application/atom+xml: {}}
        default: {$ref: '#/components/responses/Problem'}
  /opds/search:
    get:
      operationId: describeShelfSearch
      summary: How to search it
      tags: [transfer]
      security: [{token: [read]}]
      responses:
        '200':
          description: OPDS 1.2. The token may be the password of HTTP Basic
          content: {application/opensearchdescription+xml: {}}
        default: {$ref: '#/components/responses/Problem'}
  /opds/book.epub:
    get:
      operationId: getBook
      summary: One entry, or the newest 50 of a search, as a book
      tags: [transfer]
      security: [{token: [read]}]
      parameters:
        - {name: link, in: query, schema: {type: string}}
        - $ref: '#/components/parameters/Search'
        - $ref: '#/components/parameters/Tag'
        - {name: title, in: query, schema: {type: string}}
      responses:
        '200':
          description: The book
          content: {application/epub+zip: {}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/imports:
    get:
      operationId: listImports
      summary: The last thousand imports
      tags: [transfer]
      security: [{token: [read]}]
      responses:
        '200':
          description: Imports
          content: {application/json: {schema: {$ref: '#/components/schemas/ImportPage'}}}
        default: {$ref: '#/components/responses/Problem'}
    post:
      operationId: importLinks
      summary: "Import another tool's export"
      tags: [transfer]
      security: [{token: [full]}]
      parameters:
        - {name: dry_run, in: query, schema: {type: boolean}}
        - {name: fetch, in: query, schema: {type: boolean, default: true}}
        - {name: folders, in: query, schema: {type: boolean, default: true},
           description: Folders become tags}
        - {name: keep_visibility, in: query, schema: {type: boolean}}
        - {name: tag, in: query, schema: {type: string}, description: For every link}
        - {name: name, in: query, schema: {type: string}, description: Of the file}
        - {name: encoding, in: query, schema: {type: string}}
        - {name: stream, in: query, schema: {enum: [progress, entries]},
           description: Answer with JSON Lines as the import goes}
        - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: true
        content:
          application/octet-stream: {}
      responses:
        '200':
          description: "Nothing was written, or the answer is streamed"
          content:
            application/json: {schema: {$ref: '#/components/schemas/ImportReport'}}
            application/x-ndjson: {}
        '201':
          description: Stored
          content: {application/json: {schema: {$ref: '#/components/schemas/ImportReport'}}}
        '202':
          description: "In the stream, but not yet confirmed by the ledger"
          content: {application/json: {schema: {$ref: '#/components/schemas/ImportReport'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/imports/{correlation_id}:
    parameters: [{name: correlation_id, in: path, required: true, schema: {type: string}}]
    get:
      operationId: getImport
      summary: One import
      tags: [transfer]
      security: [{token: [read]}]
      responses:
        '200':
          description: The import
          content: {application/json: {schema: {$ref: '#/components/schemas/Import'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/imports/{correlation_id}/cancel:
    parameters: [{name: correlation_id, in: path, required: true, schema: {type: string}}]
    post:
      operationId: cancelImport
      summary: "Stop an import, and keep what it has added"
      tags: [transfer]
      security: [{token: [full]}]
      responses:
        '200':
          description: What it touched
          content: {application/json: {schema: {$ref: '#/components/schemas/LinkCount'}}}
        '202':
          description: "The same, not yet confirmed by the ledger"
          content: {application/json: {schema: {$ref: '#/components/schemas/LinkCount'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/imports/{correlation_id}/undo:
    parameters: [{name: correlation_id, in: path, required: true, schema: {type: string}}]
    post:
      operationId: undoImport
      summary: Take back what an import added
      tags: [transfer]
      security: [{token: [full]}]
      responses:
        '200':
          description: What it touched
          content: {application/json: {schema: {$ref: '#/components/schemas/LinkCount'}}}
        '202':
          description: "The same, not yet confirmed by the ledger"
          content: {application/json: {schema: {$ref: '#/components/schemas/LinkCount'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/events:
    get:
      operationId: listEvents
      summary: "The ledger, the last to occur first"
      tags: [log]
      security: [{token: [read]}]
      parameters:
        - $ref: '#/components/parameters/Subject'
        - $ref: '#/components/parameters/SubjectId'
        - $ref: '#/components/parameters/EventType'
        - $ref: '#/components/parameters/Source'
        - $ref: '#/components/parameters/CorrelationId'
        - $ref: '#/components/parameters/Brief'
        - $ref: '#/components/parameters/Since'
        - $ref: '#/components/parameters/Until'
        - $ref: '#/components/parameters/Limit'
        - $ref: '#/components/parameters/Cursor'
      responses:
        '200':
          description: Events
          content: {application/json: {schema: {$ref: '#/components/schemas/EventPage'}}}
        default: {$ref: '#/components/responses/Problem'}
    post:
      operationId: postEvents
      summary: "Add up to 10,000 events"
      description: "A save token may post link.added and reading.recorded. Agents' types need the owner's."
      tags: [log]
      security: [{token: [save]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/MadeAt'
        - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/NewEvents'}}
          application/jsonl: {}
      responses:
        '201':
          description: "A receipt, or a list of them"
          content: {application/json: {schema: {$ref: '#/components/schemas/Receipts'}}}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/events/{event_id}:
    parameters: [{name: event_id, in: path, required: true, schema: {type: string}}]
    get:
      operationId: getEvent
      summary: One event
      tags: [log]
      security: [{token: [read]}]
      responses:
        '200':
          description: The event
          content: {application/json: {schema: {$ref: '#/components/schemas/Event'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/tail:
    get:
      operationId: tailEvents
      summary: Events as they arrive
      tags: [log]
      security: [{token: [read]}]
      parameters:
        - $ref: '#/components/parameters/Subject'
        - $ref: '#/components/parameters/SubjectId'
        - $ref: '#/components/parameters/EventType'
        - $ref: '#/components/parameters/Source'
        - $ref: '#/components/parameters/CorrelationId'
        - $ref: '#/components/parameters/Brief'
        - {name: Last-Event-ID, in: header, schema: {type: string},
           description: Resume after this; @0 is the start}
        - {name: last_event_id, in: query, schema: {type: string}, description: The same}
      responses:
        '200':
          description: "Server-sent events, each an Event"
          content: {text/event-stream: {}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/trace/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get:
      operationId: getTrace
      summary: "What led to what, for a subject, event or correlation id"
      tags: [log]
      security: [{token: [read]}]
      responses:
        '200':
          description: The causal trees
          content: {application/json: {schema: {$ref: '#/components/schemas/Trace'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/ids:
    get:
      operationId: completeId
      summary: The first 11 ids that begin with a prefix
      description: "Of subjects, only those whose ids end in a hash or a UUID are completed."
      tags: [log]
      security: [{token: [read]}]
      parameters:
        - {name: prefix, in: query, required: true, schema: {type: string, minLength: 1}, example: "link:3641"}
        - {name: of, in: query, schema: {type: string, enum: [subject, event, correlation], default: subject}}
      responses:
        '200':
          description: The ids, each with its subject's name or an event's type
          content:
            application/json:
              schema:
                type: object
                required: [items]
                properties:
                  items:
                    type: array
                    items:
                      type: object
                      required: [id, name]
                      properties: {id: {type: string}, name: {type: [string, 'null']}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/subjects/{subject_id}:
    parameters: [{name: subject_id, in: path, required: true, schema: {type: string}}]
    get:
      operationId: getSubject
      summary: A thing that events are about
      tags: [log]
      security: [{token: [read]}]
      responses:
        '200':
          description: The subject
          content: {application/json: {schema: {$ref: '#/components/schemas/Subject'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/dead-letters:
    get:
      operationId: listDeadLetters
      summary: Messages that could not be applied
      tags: [log]
      security: [{token: [read]}]
      parameters:
        - $ref: '#/components/parameters/Limit'
        - $ref: '#/components/parameters/Cursor'
      responses:
        '200':
          description: Dead letters
          content: {application/json: {schema: {$ref: '#/components/schemas/DeadLetterPage'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/days/{date}:
    parameters:
      - {name: date, in: path, required: true, description: "2026-03-01, 2026-W09, 2026-03 or 2026", schema: {type: string}}
    get:
      operationId: getPeriod
      summary: "A day as a diary, a week or a month as a digest, or a year's activity"
      tags: [life]
      security: [{token: [read]}]
      parameters:
        - {name: zone, in: query, description: "Such as Europe/Berlin; else UTC", schema: {type: string}}
      responses:
        '200':
          description: The period
          content: {application/json: {schema: {$ref: '#/components/schemas/Period'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/days/{date}/earlier:
    parameters:
      - {name: date, in: path, required: true, description: "2026-03-01", schema: {type: string}}
    get:
      operationId: getEarlierDays
      summary: "The same date in earlier years"
      tags: [life]
      security: [{token: [read]}]
      parameters:
        - {name: zone, in: query, description: "Such as Europe/Berlin; else UTC", schema: {type: string}}
      responses:
        '200':
          description: Up to three days. Asking again with next as the date gives those before them
          content: {application/json: {schema: {$ref: '#/components/schemas/Periods'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/listens:
    get:
      operationId: listListens
      summary: What was listened to, newest first
      tags: [life]
      security: [{token: [read]}]
      parameters:
        - {name: subject_id, in: query, description: Of one track, schema: {type: string}}
        - {name: artist, in: query, description: 'A whole name, in any letter case', schema: {type: string}}
        - {name: since, in: query, schema: {type: string, format: date-time}}
        - {name: until, in: query, description: Exclusive, schema: {type: string, format: date-time}}
        - $ref: '#/components/parameters/Limit'
        - $ref: '#/components/parameters/Cursor'
      responses:
        '200':
          description: Listens
          content: {application/json: {schema: {$ref: '#/components/schemas/ListenPage'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/listens/import:
    post:
      operationId: importListens
      summary: Import an export of ListenBrainz
      tags: [life]
      security: [{token: [full]}]
      parameters:
        - {name: name, in: query, description: 'Of the file, for the list of imports', schema: {type: string}}
        - {name: dry_run, in: query, description: Only report, schema: {type: boolean}}
      requestBody:
        description: A ZIP, JSON or JSON Lines file of up to 2 GiB
        content: {application/octet-stream: {schema: {type: string, format: binary}}}
      responses:
        '200':
          description: What became of its listens
          content: {application/json: {schema: {$ref: '#/components/schemas/ListensImported'}}}
        '202':
          description: The same, while only the stream has them all
          content: {application/json: {schema: {$ref: '#/components/schemas/ListensImported'}}}
        default: {$ref: '#/components/responses/Problem'}
  /listenbrainz/1/validate-token:
    get: &validate_scrobbler
      operationId: validateScrobbler
      summary: "ListenBrainz's call: whether the token may submit listens"
      tags: [life]
      security: [{}, {token: []}]
      responses:
        '200':
          description: Also for a wrong token
          content:
            application/json:
              schema:
                type: object
                required: [code, message, valid]
                properties:
                  code: {const: 200}
                  message: {type: string}
                  valid: {type: boolean}
                  user_name: {type: string, description: The token's name}
        default: &scrobbler_problem
          description: A refusal
          content:
            application/json:
              schema: {type: object, properties: {code: {type: integer}, error: {type: string}}}
  /listenbrainz/1/submit-listens:
    post: &submit_listens
      operationId: submitListens
      summary: "ListenBrainz's call: record listens"
      description: A repeat counts once, and `playing_now` is not stored. It takes no Idempotency-Key.
      tags: [life]
      security: [{token: [save]}]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [listen_type, payload]
              properties:
                listen_type: {enum: [single, import, playing_now]}
                payload:
                  type: array
                  minItems: 1
                  maxItems: 1000
                  items:
                    type: object
                    properties:
                      listened_at: {type: [number, string], description: Seconds since 1970}
                      track_metadata:
                        type: object
                        required: [artist_name, track_name]
                        properties:
                          artist_name: {type: string}
                          track_name: {type: string}
                          release_name: {type: string}
                          additional_info: {type: object}
      responses:
        '200': &listens_taken
          description: Taken. With 202, only the stream has them so far
          content:
            application/json:
              schema:
                type: object
                required: [status]
                properties:
                  status: {const: ok}
                  skipped: {type: array, items: {type: string}, description: Why some were left out}
        '202': *listens_taken
        default: *scrobbler_problem
  /1/validate-token:
    get:
      <<: *validate_scrobbler
      operationId: validateScrobblerAtRoot
  /1/submit-listens:
    post:
      <<: *submit_listens
      operationId: submitListensAtRoot
  /v1/appointments:
    get:
      operationId: listAppointments
      summary: Appointments, the earliest first
      description: With until and without since, the latest come first.
      tags: [life]
      security: [{token: [read]}]
      parameters:
        - {name: since, in: query, description: They last until after this, schema: {type: string}}
        - {name: until, in: query, description: They start before this, schema: {type: string}}
        - {name: zone, in: query, description: For those that have none, schema: {type: string, default: UTC}}
        - {name: q, in: query, description: 'Text in the title, location or description', schema: {type: string}}
        - {name: series, in: query, description: The subject_id of another occurrence, schema: {type: string}}
        - $ref: '#/components/parameters/Limit'
        - $ref: '#/components/parameters/Cursor'
      responses:
        '200':
          description: A page
          content: {application/json: {schema: {$ref: '#/components/schemas/AppointmentPage'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/appointments/{subject_id}:
    parameters: [{name: subject_id, in: path, required: true, schema: {type: string}}]
    get:
      operationId: getAppointment
      summary: One appointment
      tags: [life]
      security: [{token: [read]}]
      responses:
        '200':
          description: The appointment
          content: {application/json: {schema: {$ref: '#/components/schemas/Appointment'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/calendar/import:
    post:
      operationId: importCalendar
      summary: Import an iCalendar file of up to 32 MiB
      tags: [life]
      security: [{token: [full]}]
      parameters:
        - {name: name, in: query, description: For a calendar that has none, schema: {type: string}}
        - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: true
        content:
          text/calendar: {schema: {type: string}}
      responses:
        '200':
          description: Nothing was new
          content: &calendar_report {application/json: {schema: {$ref: '#/components/schemas/CalendarReport'}}}
        '201': {description: Stored, content: *calendar_report}
        '202': {description: 'In the stream, and not yet in the ledger', content: *calendar_report}
        default: {$ref: '#/components/responses/Problem'}
  /v1/todos:
    get:
      operationId: listTodos
      summary: Todos
      tags: [life]
      security: [{token: [read]}]
      parameters:
        - {name: state, in: query, schema: {enum: [open, completed, deleted, all]}}
        - $ref: '#/components/parameters/AsOf'
        - $ref: '#/components/parameters/Limit'
        - $ref: '#/components/parameters/Cursor'
      responses:
        '200':
          description: A page may be short although it has a next
          content: {application/json: {schema: {$ref: '#/components/schemas/TodoPage'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/todos/{subject_id}:
    parameters: [{name: subject_id, in: path, required: true, schema: {type: string}}]
    get:
      operationId: getTodo
      summary: One todo
      tags: [life]
      security: [{token: [read]}]
      parameters:
        - $ref: '#/components/parameters/AsOf'
      responses:
        '200':
          description: The todo
          content: {application/json: {schema: {$ref: '#/components/schemas/Todo'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/series:
    get:
      operationId: listSeries
      summary: Each quantity of each sensor in each unit, with its latest reading
      tags: [life]
      security: [{token: [read]}]
      responses:
        '200':
          description: Series
          content: {application/json: {schema: {$ref: '#/components/schemas/SeriesPage'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/measurements:
    get:
      operationId: listMeasurements
      summary: The readings of one series, or their means
      tags: [life]
      security: [{token: [read]}]
      parameters:
        - {name: subject_id, in: query, required: true, schema: {type: string}}
        - {name: quantity, in: query, required: true, schema: {type: string}}
        - {name: unit, in: query, schema: {type: string}, description: Left out for a series that has none}
        - $ref: '#/components/parameters/Since'
        - $ref: '#/components/parameters/Until'
        - {name: by, in: query, schema: {enum: [minute, hour, day]}}
        - {name: zone, in: query, schema: {type: string},
           description: "Of the days, such as Europe/Berlin"}
        - $ref: '#/components/parameters/Limit'
        - $ref: '#/components/parameters/Cursor'
      responses:
        '200':
          description: Measurements, the latest first
          content: {application/json: {schema: {$ref: '#/components/schemas/MeasurementPage'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/sensors:
    get:
      operationId: listSensors
      summary: "Each thermometer's latest reading"
      tags: [life]
      security: [{token: [read]}]
      responses:
        '200':
          description: Readings
          content: {application/json: {schema: {$ref: '#/components/schemas/ReadingPage'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/sensors/{subject_id}/readings:
    parameters: [{name: subject_id, in: path, required: true, schema: {type: string}}]
    get:
      operationId: listReadings
      summary: "A thermometer's readings, or their means"
      tags: [life]
      security: [{token: [read]}]
      parameters:
        - $ref: '#/components/parameters/Since'
        - $ref: '#/components/parameters/Until'
        - {name: by, in: query, schema: {enum: [minute, hour, day]}}
        - {name: zone, in: query, schema: {type: string},
           description: "Of the days, such as Europe/Berlin"}
        - $ref: '#/components/parameters/Limit'
        - $ref: '#/components/parameters/Cursor'
      responses:
        '200':
          description: Readings
          content: {application/json: {schema: {$ref: '#/components/schemas/ReadingPage'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/redo:
    post:
      operationId: redo
      summary: Have an agent do its task again
      tags: [service]
      security: [{token: [full]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/MadeAt'
        - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/Redo'}}
      responses:
        '201':
          description: How many
          content: {application/json: {schema: {$ref: '#/components/schemas/LinkCount'}}}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/pictures:
    get:
      operationId: estimatePictures
      summary: Estimate what the pictures of the links that were fetched without them would take
      tags: [service]
      security: [{token: [read]}]
      responses:
        '200':
          description: The estimate
          content:
            application/json:
              schema:
                type: object
                required: [enabled, links, pictures, bytes]
                properties:
                  enabled: {type: boolean, description: Whether LIFESTREAM_PICTURES is on}
                  links: {type: integer}
                  pictures: {type: integer}
                  bytes: {type: integer}
        default: {$ref: '#/components/responses/Problem'}
    post:
      operationId: keepPictures
      summary: Keep the pictures of those links, in the bulk lane
      tags: [service]
      security: [{token: [full]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/MadeAt'
        - $ref: '#/components/parameters/Prefer'
      responses:
        '201':
          description: How many
          content: {application/json: {schema: {$ref: '#/components/schemas/LinkCount'}}}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/progress/{correlation_id}:
    parameters: [{name: correlation_id, in: path, required: true, schema: {type: string}}]
    get:
      operationId: getProgress
      summary: How far the agents are with a redo or an import
      tags: [service]
      security: [{token: [read]}]
      responses:
        '200':
          description: Numbers of links
          content: {application/json: {schema: {$ref: '#/components/schemas/Progress'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/tasks/{task}/pause:
    parameters: [{name: task, in: path, required: true, schema: {enum: [fetch, extract, check, enrich, model, pictures]}}]
    post:
      operationId: pauseTask
      summary: "Hold a task's bulk lane"
      tags: [service]
      security: [{token: [full]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/MadeAt'
        - $ref: '#/components/parameters/Prefer'
      responses:
        '200':
          description: Stored
          content: {application/json: {schema: {$ref: '#/components/schemas/Receipt'}}}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/tasks/{task}/resume:
    parameters: [{name: task, in: path, required: true, schema: {enum: [fetch, extract, check, enrich, model, pictures]}}]
    post:
      operationId: resumeTask
      summary: Let it go on
      tags: [service]
      security: [{token: [full]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/MadeAt'
        - $ref: '#/components/parameters/Prefer'
      responses:
        '200':
          description: Stored
          content: {application/json: {schema: {$ref: '#/components/schemas/Receipt'}}}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/files/{sha256}:
    get:
      operationId: getFile
      summary: A stored file
      description: >-
        It needs a token that may read, unless it is the upload of a shared entry. It takes one `Range`, `If-Range` and
        `If-None-Match`. A file that is missing or damaged gets 404, or is broken off before its end.
      tags: [recovery]
      security: [{}, {token: [read]}]
      parameters:
        - &sha256 {name: sha256, in: path, required: true, schema: {type: string, pattern: '^[0-9a-f]{64}$'}}
      responses:
        '200': {description: The file, content: {'*/*': {}}}
        '206': {description: The range, content: {'*/*': {}}}
        '304': {description: The client has it}
        default: {$ref: '#/components/responses/Problem'}
  /v1/store/{sha256}:
    put:
      operationId: restoreFile
      summary: Put back a file that the log names
      tags: [recovery]
      security: [{token: [owner]}]
      parameters: [*sha256]
      requestBody: {content: {application/octet-stream: {}}}
      responses:
        '204': {description: It is stored}
        default: {$ref: '#/components/responses/Problem'}
  /v1/store/check:
    post:
      operationId: checkStore
      summary: Find the files that are missing or damaged
      tags: [recovery]
      security: [{token: [owner]}]
      parameters:
        - {name: quick, in: query, schema: {type: boolean}, description: 'Compare only sizes, and read nothing'}
        - {name: sha256, in: query, schema: {type: string}, description: Only this file}
      responses:
        '200':
          description: >-
            A line with `problem`, `sha256`, `subject_id` and `detail` for each such file, among lines of running totals.
            The last has `done` or `error`
          content: {application/jsonl: {}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/backup:
    get:
      operationId: getBackup
      summary: The whole log and its files, as one file
      tags: [recovery]
      security: [{token: [owner]}]
      parameters:
        - {name: files, in: query, schema: {type: boolean, default: true}, description: With false it holds only the log}
      responses:
        '200':
          description: Streamed
          content: {application/octet-stream: {}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/recover:
    post:
      operationId: recover
      summary: Load a backup of up to 1 GiB
      tags: [recovery]
      security: [{token: [owner]}]
      parameters:
        - {name: more, in: query, schema: {type: boolean},
           description: Keep the agents waiting for a further piece}
        - {name: confirm, in: query, schema: {type: boolean},
           description: Load it whatever its effects; otherwise a backup that has any gets 422}
        - {name: plan, in: query, schema: {type: string},
           description: Load it only if its effects are still those of this plan}
      requestBody:
        required: true
        content:
          application/octet-stream: {}
      responses:
        '200':
          description: "How many events it held, and how many were new"
          content: {application/json: {schema: {$ref: '#/components/schemas/Recovered'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/recover/plan:
    post:
      operationId: planRecovery
      summary: What loading a backup would erase, publish or do to tokens
      tags: [recovery]
      security: [{token: [owner]}]
      requestBody:
        required: true
        content:
          application/octet-stream: {}
      responses:
        '200':
          description: Its effects, and how many events are new; nothing is written
          content: {application/json: {schema: {$ref: '#/components/schemas/Recovered'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/rebuild:
    post:
      operationId: rebuild
      summary: Recompute all state from the ledger
      tags: [recovery]
      security: [{token: [owner]}]
      parameters:
        - {name: check, in: query, schema: {type: boolean}, description: Only compare}
      responses:
        '200':
          description: Running totals; the last line has done or error
          content: {application/jsonl: {}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/forget:
    get:
      operationId: planForgetting
      summary: What forgetting a subject, or a span of time, would erase
      tags: [recovery]
      security: [{token: [owner]}]
      parameters:
        - $ref: '#/components/parameters/SubjectId'
        - {name: of, in: query, schema: {type: string}, description: 'For a span, in place of subject_id; as in Span'}
        - {name: since, in: query, schema: {type: string}}
        - {name: until, in: query, schema: {type: string}}
        - {name: zone, in: query, schema: {type: string}}
      responses:
        '200':
          description: The plan
          content: {application/json: {schema: {$ref: '#/components/schemas/Forgetting'}}}
        default: {$ref: '#/components/responses/Problem'}
    post:
      operationId: forget
      summary: Erase a subject, or a span of time, from both copies for good
      tags: [recovery]
      security: [{token: [owner]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/MadeAt'
        - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: true
        content:
          application/json:
            schema: {oneOf: [{$ref: '#/components/schemas/SubjectName'}, {$ref: '#/components/schemas/Span'}]}
      responses:
        '200':
          description: The ledger and the stream are clean
          content: {application/json: {schema: {$ref: '#/components/schemas/Forgotten'}}}
        '202':
          description: Asked for, and not yet done
          content: {application/json: {schema: {$ref: '#/components/schemas/Forgotten'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/trash:
    get:
      operationId: countTrash
      summary: How many links the trash holds
      tags: [recovery]
      security: [{token: [read]}]
      responses:
        '200':
          description: The count
          content: {application/json: {schema: {type: object, properties: {links: {type: integer}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/trash/empty:
    post:
      operationId: emptyTrash
      summary: Forget every link in the trash, if there are as many as expected
      tags: [recovery]
      security: [{token: [owner]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json: {schema: {type: object, required: [expect], properties: {expect: {type: integer}}}}
      responses:
        '200':
          description: The ledger and the stream are clean
          content: {application/json: {schema: {$ref: '#/components/schemas/Forgotten'}}}
        '202':
          description: Asked for, and not yet done
          content: {application/json: {schema: {$ref: '#/components/schemas/Forgotten'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/token:
    get:
      operationId: getOwnToken
      summary: "The caller's token"
      tags: [tokens]
      security: [{token: []}]
      responses:
        '200':
          description: The token
          content: {application/json: {schema: {$ref: '#/components/schemas/Token'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/tokens:
    get:
      operationId: listTokens
      summary: The tokens and browsers in force
      tags: [tokens]
      security: [{token: [owner]}]
      responses:
        '200':
          description: Tokens
          content: {application/json: {schema: {$ref: '#/components/schemas/TokenPage'}}}
        default: {$ref: '#/components/responses/Problem'}
    post:
      operationId: createToken
      summary: Make a token for a device
      tags: [tokens]
      security: [{token: [owner]}]
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/Token'}}
      responses:
        '201':
          description: The only answer that holds the secret
          content: {application/json: {schema: {$ref: '#/components/schemas/NewToken'}}}
        '202':
          description: "The same, not yet confirmed by the ledger"
          content: {application/json: {schema: {$ref: '#/components/schemas/NewToken'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/tokens/{name}:
    parameters: [{name: name, in: path, required: true, schema: {type: string}}]
    delete:
      operationId: revokeToken
      summary: "Revoke a device's token, or a browser"
      tags: [tokens]
      security: [{token: [owner]}]
      parameters:
        - $ref: '#/components/parameters/IdempotencyKey'
        - $ref: '#/components/parameters/MadeAt'
        - $ref: '#/components/parameters/Prefer'
      responses:
        '204': {description: Done}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/tokens/{name}/rotate:
    parameters: [{name: name, in: path, required: true, schema: {type: string}}]
    post:
      operationId: rotateToken
      summary: "Replace a token, which may be the owner's"
      description: >-
        After an error the old token still works. If the answer is lost, the owner's old token may rotate again
        for two minutes, or until the new one is first used. A browser may not do this.
      tags: [tokens]
      security: [{token: [owner]}]
      parameters:
        - {name: keep_old, in: query, schema: {type: boolean},
           description: Leave the old token in force until the new one is confirmed}
      responses:
        '201':
          description: The only answer that holds the secret
          content: {application/json: {schema: {$ref: '#/components/schemas/NewToken'}}}
        '202':
          description: "The same, not yet confirmed by the ledger"
          content: {application/json: {schema: {$ref: '#/components/schemas/NewToken'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/tokens/{name}/confirm:
    parameters: [{name: name, in: path, required: true, schema: {type: string}}]
    post:
      operationId: confirmRotation
      summary: Revoke the tokens that a new one replaces
      tags: [tokens]
      security: [{token: [owner]}]
      requestBody:
        required: true
        content:
          application/json: {schema: {type: object, required: [token], properties: {token: {type: string}}}}
      responses:
        '204': {description: Done}
        '202': {$ref: '#/components/responses/Accepted'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/session:
    post:
      operationId: signIn
      summary: Take a cookie for a token or a one-time code
      tags: [browser]
      security: []
      parameters:
        - {name: installation, in: query, description: Also name the installation, schema: {type: boolean}}
      requestBody:
        content:
          application/json: {schema: {type: object, properties: {token: {type: string}, code: {type: string}}}}
      responses:
        '200':
          description: Signed in
          content: {application/json: {schema: {$ref: '#/components/schemas/Session'}}}
        default: {$ref: '#/components/responses/Problem'}
    get:
      operationId: getSession
      summary: Who is signed in, if anyone
      tags: [browser]
      security: []
      parameters:
        - {name: installation, in: query, description: Also name the installation, schema: {type: boolean}}
      responses:
        '200':
          description: The token
          content: {application/json: {schema: {$ref: '#/components/schemas/Session'}}}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      operationId: signOut
      summary: Revoke this browser, and drop its cookie
      tags: [browser]
      security: []
      responses:
        '204':
          description: Signed out
        default: {$ref: '#/components/responses/Problem'}
  /v1/session/codes:
    post:
      operationId: makeSignInLink
      summary: Make a link that signs a browser in, once, within 30 minutes
      tags: [browser]
      security: [{token: [read]}]
      responses:
        '201':
          description: The link
          content: {application/json: {schema: {type: object, properties: {url: {type: string}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /public:
    get:
      operationId: getPublicPage
      summary: The public links
      tags: [public]
      security: []
      parameters:
        - {name: tag, in: query, schema: {type: string}}
        - $ref: '#/components/parameters/Cursor'
      responses:
        '200':
          description: A page
          content: {text/html: {}}
        default: {$ref: '#/components/responses/Problem'}
  /public/feed.atom:
    get:
      operationId: getPublicFeed
      summary: The public links as a feed
      tags: [public]
      security: []
      parameters:
        - {name: tag, in: query, schema: {type: string}}
        - $ref: '#/components/parameters/Cursor'
      responses:
        '200':
          description: A page of it
          content: {application/atom+xml: {}}
        default: {$ref: '#/components/responses/Problem'}
  /public/link/{key}:
    parameters: [{name: key, in: path, required: true, schema: {type: string}}]
    get:
      operationId: getSharedLink
      summary: One unlisted or public link
      tags: [public]
      security: []
      responses:
        '200':
          description: Its page
          content: {text/html: {}}
        default: {$ref: '#/components/responses/Problem'}
  /health:
    get:
      operationId: linkdingHealth
      summary: "The linkding version, and whether PostgreSQL answers"
      tags: [linkding]
      security: []
      responses:
        '200':
          description: Healthy
          content: {application/json: {schema: {$ref: '#/components/schemas/Health'}}}
        '500':
          description: Unhealthy
          content: {application/json: {schema: {$ref: '#/components/schemas/Health'}}}
        default: {$ref: '#/components/responses/LinkdingError'}
  /api/user/profile/:
    get:
      operationId: linkdingProfile
      summary: Display settings
      tags: [linkding]
      security: [{token: []}]
      responses:
        '200':
          description: The profile
          content: {application/json: {schema: {$ref: '#/components/schemas/LinkdingProfile'}}}
        default: {$ref: '#/components/responses/LinkdingError'}
  /api/bookmarks/:
    get:
      operationId: linkdingList
      summary: Bookmarks outside the archive
      tags: [linkding]
      security: [{token: []}]
      parameters:
        - $ref: '#/components/parameters/LinkdingSearch'
        - $ref: '#/components/parameters/LinkdingSort'
        - $ref: '#/components/parameters/LinkdingBundle'
        - $ref: '#/components/parameters/LinkdingUnread'
        - $ref: '#/components/parameters/LinkdingShared'
        - $ref: '#/components/parameters/LinkdingAddedSince'
        - $ref: '#/components/parameters/LinkdingModifiedSince'
        - $ref: '#/components/parameters/LinkdingLimit'
        - $ref: '#/components/parameters/LinkdingOffset'
      responses:
        '200':
          description: Bookmarks
          content: {application/json: {schema: {$ref: '#/components/schemas/LinkdingBookmarks'}}}
        default: {$ref: '#/components/responses/LinkdingError'}
    post:
      operationId: linkdingSave
      summary: "Save a URL, or change its bookmark"
      tags: [linkding]
      security: [{token: [save]}]
      parameters:
        - {name: disable_scraping, in: query, schema: {type: string},
           description: "If present, do not wait for the page's title"}
      requestBody: {$ref: '#/components/requestBodies/LinkdingFields'}
      responses:
        '201':
          description: The bookmark
          content: {application/json: {schema: {$ref: '#/components/schemas/LinkdingBookmark'}}}
        default: {$ref: '#/components/responses/LinkdingError'}
  /api/bookmarks/archived/:
    get:
      operationId: linkdingListArchived
      summary: Archived bookmarks
      tags: [linkding]
      security: [{token: []}]
      parameters:
        - $ref: '#/components/parameters/LinkdingSearch'
        - $ref: '#/components/parameters/LinkdingSort'
        - $ref: '#/components/parameters/LinkdingBundle'
        - $ref: '#/components/parameters/LinkdingUnread'
        - $ref: '#/components/parameters/LinkdingShared'
        - $ref: '#/components/parameters/LinkdingAddedSince'
        - $ref: '#/components/parameters/LinkdingModifiedSince'
        - $ref: '#/components/parameters/LinkdingLimit'
        - $ref: '#/components/parameters/LinkdingOffset'
      responses:
        '200':
          description: Bookmarks
          content: {application/json: {schema: {$ref: '#/components/schemas/LinkdingBookmarks'}}}
        default: {$ref: '#/components/responses/LinkdingError'}
  /api/bookmarks/shared/:
    get:
      operationId: linkdingListShared
      summary: "Public bookmarks, if sharing is on"
      tags: [linkding]
      security: [{}, {token: []}]
      parameters:
        - $ref: '#/components/parameters/LinkdingSearch'
        - $ref: '#/components/parameters/LinkdingSort'
        - $ref: '#/components/parameters/LinkdingBundle'
        - $ref: '#/components/parameters/LinkdingUnread'
        - $ref: '#/components/parameters/LinkdingShared'
        - $ref: '#/components/parameters/LinkdingAddedSince'
        - $ref: '#/components/parameters/LinkdingModifiedSince'
        - $ref: '#/components/parameters/LinkdingLimit'
        - $ref: '#/components/parameters/LinkdingOffset'
      responses:
        '200':
          description: Bookmarks
          content: {application/json: {schema: {$ref: '#/components/schemas/LinkdingBookmarks'}}}
        default: {$ref: '#/components/responses/LinkdingError'}
  /api/bookmarks/check/:
    get:
      operationId: linkdingCheck
      summary: "Whether a URL is saved, and its page's title"
      tags: [linkding]
      security: [{token: []}]
      parameters:
        - {name: url, in: query, schema: {type: string}}
      responses:
        '200':
          description: Nothing is recorded
          content: {application/json: {schema: {$ref: '#/components/schemas/LinkdingCheck'}}}
        default: {$ref: '#/components/responses/LinkdingError'}
  /api/bookmarks/singlefile/:
    post:
      operationId: linkdingSingleFile
      summary: Save a URL with a copy of its page
      tags: [linkding]
      security: [{token: [save]}]
      requestBody:
        required: true
        content:
          multipart/form-data: {schema: {$ref: '#/components/schemas/LinkdingPage'}}
      responses:
        '201':
          description: Saved
          content: {application/json: {schema: {type: object}}}
        default: {$ref: '#/components/responses/LinkdingError'}
  /api/bookmarks/{id}/:
    parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
    get:
      operationId: linkdingGet
      summary: One bookmark
      tags: [linkding]
      security: [{token: [read]}]
      responses:
        '200':
          description: The bookmark
          content: {application/json: {schema: {$ref: '#/components/schemas/LinkdingBookmark'}}}
        default: {$ref: '#/components/responses/LinkdingError'}
    put:
      operationId: linkdingPut
      summary: Change a bookmark; url is required
      tags: [linkding]
      security: [{token: [full]}]
      requestBody: {$ref: '#/components/requestBodies/LinkdingFields'}
      responses:
        '200':
          description: The bookmark
          content: {application/json: {schema: {$ref: '#/components/schemas/LinkdingBookmark'}}}
        default: {$ref: '#/components/responses/LinkdingError'}
    patch:
      operationId: linkdingPatch
      summary: Change a bookmark
      tags: [linkding]
      security: [{token: [full]}]
      requestBody: {$ref: '#/components/requestBodies/LinkdingFields'}
      responses:
        '200':
          description: The bookmark
          content: {application/json: {schema: {$ref: '#/components/schemas/LinkdingBookmark'}}}
        default: {$ref: '#/components/responses/LinkdingError'}
    delete:
      operationId: linkdingDelete
      summary: Move a bookmark to the trash
      tags: [linkding]
      security: [{token: [full]}]
      responses:
        '204': {description: Done}
        default: {$ref: '#/components/responses/LinkdingError'}
  /api/bookmarks/{id}/archive/:
    parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
    post:
      operationId: linkdingArchive
      summary: Archive a bookmark
      tags: [linkding]
      security: [{token: [full]}]
      responses:
        '204': {description: Done}
        default: {$ref: '#/components/responses/LinkdingError'}
  /api/bookmarks/{id}/unarchive/:
    parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
    post:
      operationId: linkdingUnarchive
      summary: Take a bookmark out of the archive
      tags: [linkding]
      security: [{token: [full]}]
      responses:
        '204': {description: Done}
        default: {$ref: '#/components/responses/LinkdingError'}
  /api/bundles/:
    get:
      operationId: linkdingListBundles
      summary: Saved searches as bundles
      tags: [linkding]
      security: [{token: []}]
      parameters:
        - $ref: '#/components/parameters/LinkdingLimit'
        - $ref: '#/components/parameters/LinkdingOffset'
      responses:
        '200':
          description: Bundles
          content: {application/json: {schema: {$ref: '#/components/schemas/LinkdingBundles'}}}
        default: {$ref: '#/components/responses/LinkdingError'}
    post:
      operationId: linkdingCreateBundle
      summary: Create a bundle
      tags: [linkding]
      security: [{token: [full]}]
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/LinkdingBundle'}}
      responses:
        '201':
          description: The bundle
          content: {application/json: {schema: {$ref: '#/components/schemas/LinkdingBundle'}}}
        default: {$ref: '#/components/responses/LinkdingError'}
  /api/bundles/{id}/:
    parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
    get:
      operationId: linkdingGetBundle
      summary: One bundle
      tags: [linkding]
      security: [{token: [read]}]
      responses:
        '200':
          description: The bundle
          content: {application/json: {schema: {$ref: '#/components/schemas/LinkdingBundle'}}}
        default: {$ref: '#/components/responses/LinkdingError'}
    put:
      operationId: linkdingPutBundle
      summary: Change a bundle; it needs the name
      tags: [linkding]
      security: [{token: [full]}]
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/LinkdingBundle'}}
      responses:
        '200':
          description: The bundle
          content: {application/json: {schema: {$ref: '#/components/schemas/LinkdingBundle'}}}
        default: {$ref: '#/components/responses/LinkdingError'}
    patch:
      operationId: linkdingPatchBundle
      summary: Change a bundle
      tags: [linkding]
      security: [{token: [full]}]
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/LinkdingBundle'}}
      responses:
        '200':
          description: The bundle
          content: {application/json: {schema: {$ref: '#/components/schemas/LinkdingBundle'}}}
        default: {$ref: '#/components/responses/LinkdingError'}
    delete:
      operationId: linkdingDeleteBundle
      summary: Delete a bundle
      tags: [linkding]
      security: [{token: [full]}]
      responses:
        '204': {description: Done}
        default: {$ref: '#/components/responses/LinkdingError'}
  /api/tags/:
    get:
      operationId: linkdingListTags
      summary: Tags
      tags: [linkding]
      security: [{token: []}]
      parameters:
        - $ref: '#/components/parameters/LinkdingLimit'
        - $ref: '#/components/parameters/LinkdingOffset'
      responses:
        '200':
          description: Tags
          content: {application/json: {schema: {$ref: '#/components/schemas/LinkdingTags'}}}
        default: {$ref: '#/components/responses/LinkdingError'}
    post:
      operationId: linkdingCreateTag
      summary: "Create a tag, or find the one of that name"
      tags: [linkding]
      security: [{token: [full]}]
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/LinkdingTag'}}
      responses:
        '201':
          description: The tag
          content: {application/json: {schema: {$ref: '#/components/schemas/LinkdingTag'}}}
        default: {$ref: '#/components/responses/LinkdingError'}
  /api/tags/{id}/:
    parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
    get:
      operationId: linkdingGetTag
      summary: One tag
      tags: [linkding]
      security: [{token: [read]}]
      responses:
        '200':
          description: The tag
          content: {application/json: {schema: {$ref: '#/components/schemas/LinkdingTag'}}}
        default: {$ref: '#/components/responses/LinkdingError'}
    delete:
      operationId: linkdingDeleteTag
      summary: Take a tag off every link
      tags: [linkding]
      security: [{token: [full]}]
      responses:
        '204': {description: Done}
        default: {$ref: '#/components/responses/LinkdingError'}

components:
  securitySchemes:
    token: {type: http, scheme: bearer, description: The scheme may also be called Token.}

  parameters:
    Limit: {name: limit, in: query, schema: {type: integer, minimum: 1, default: 50}, description: At most 1000}
    Cursor: {name: cursor, in: query, schema: &text {type: string}, description: The next of the page before}
    Search:
      name: q
      in: query
      schema: *text
      description: 'Words, "phrases", -word, or, #tag, #tag/*, title:, saved:, site:, lang:, type:, is:, after: and before:'
    LinkdingBundle: {name: bundle, in: query, schema: {type: integer}, description: The id of a bundle that they must match}
    Within: {name: within, in: query, schema: *text, description: A second search that they must match}
    Tag: {name: tag, in: query, schema: {type: array, items: *text, maxItems: 16}, description: They must have all. One that ends in /* takes in those below it}
    AsOf: {name: as_of, in: query, schema: &time {type: string, format: date-time}, description: As it was then}
    Since: {name: since, in: query, schema: *time, description: Inclusive}
    Until: {name: until, in: query, schema: *time}
    Subject: {name: subject, in: query, schema: *text}
    SubjectId: {name: subject_id, in: query, schema: *text}
    EventType: {name: event_type, in: query, description: "One or several, such as item.completed,link.*", schema: *text}
    Source: {name: source, in: query, schema: *text}
    CorrelationId: {name: correlation_id, in: query, schema: &uuid {type: string, format: uuid}}
    Brief:
      name: brief
      in: query
      schema: &flag {type: boolean}
      description: Leave out the text of pages; and embedding.computed and the events of polls and feeds' items unless asked for
    IdempotencyKey: {name: Idempotency-Key, in: header, schema: *text, description: A repeat counts once}
    MadeAt: {name: Lifestream-Made-At, in: header, schema: *time, description: When a queued change was made}
    Prefer: {name: Prefer, in: header, schema: {const: respond-async}, description: Do not wait for the ledger}
    LinkdingSearch: {name: q, in: query, schema: *text, description: In linkding's syntax}
    LinkdingSort:
      name: sort
      in: query
      schema: {enum: [added_desc, added_asc, modified_desc, modified_asc, title_asc, title_desc]}
    LinkdingUnread: {name: unread, in: query, schema: {enum: ['yes', 'no']}}
    LinkdingShared: {name: shared, in: query, schema: {enum: ['yes', 'no']}}
    LinkdingAddedSince: {name: added_since, in: query, schema: *time}
    LinkdingModifiedSince: {name: modified_since, in: query, schema: *time}
    LinkdingLimit: {name: limit, in: query, schema: {type: integer, default: 100}}
    LinkdingOffset: {name: offset, in: query, schema: &count {type: integer, minimum: 0}}

  requestBodies:
    LinkdingFields:
      content:
        application/json: {schema: {$ref: '#/components/schemas/LinkdingFields'}}
        application/x-www-form-urlencoded: {schema: {$ref: '#/components/schemas/LinkdingFields'}}
        multipart/form-data: {schema: {$ref: '#/components/schemas/LinkdingFields'}}

  responses:
    Accepted:
      description: In the stream, but not yet confirmed by the ledger
      content: {application/json: {schema: {type: object}}}
    Problem:
      description: An RFC 9457 problem
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
    LinkdingError:
      description: A detail, or lists of messages by field
      content:
        application/json: {schema: {type: object, additionalProperties: {type: [string, array], items: *text}}}

  schemas:
    Problem:
      type: object
      required: [type, title, status, detail]
      properties:
        type: *text
        title: *text
        status: *count
        detail: {type: string, description: The cause}
        field: {type: string, description: The input at fault}
    EntryPage:
      <<: &page {type: object, required: [items, next]}
      properties:
        next: &maybe_text {type: [string, 'null']}
        items: {type: array, items: {$ref: '#/components/schemas/Entry'}}
    ResultPage:
      type: object
      required: [items, next, searched_for]
      properties:
        next: *maybe_text
        searched_for: {type: [string, 'null'], description: 'The query with its typos mended, if it had any'}
        items: {type: array, items: {anyOf: [$ref: '#/components/schemas/Entry', $ref: '#/components/schemas/Find']}}
    TagPage:
      <<: *page
      properties: {next: *maybe_text, items: {type: array, items: {$ref: '#/components/schemas/Tag'}}}
    AnnotationPage:
      <<: *page
      properties: {next: *maybe_text, items: {type: array, items: {$ref: '#/components/schemas/Annotation'}}}
    ImportPage:
      <<: *page
      properties: {next: *maybe_text, items: {type: array, items: {$ref: '#/components/schemas/Import'}}}
    EventPage:
      <<: *page
      properties: {next: *maybe_text, items: {type: array, items: {$ref: '#/components/schemas/Event'}}}
    DeadLetterPage:
      <<: *page
      properties: {next: *maybe_text, items: {type: array, items: {$ref: '#/components/schemas/DeadLetter'}}}
    ListenPage:
      type: object
      required: [items, next]
      properties:
        next: *maybe_text
        items:
          type: array
          items:
            type: object
            required: [subject_id, occurred_at, artist, track]
            properties:
              subject_id: {type: string, description: Of the track}
              occurred_at: {type: string, format: date-time}
              artist: *text
              track: *text
              release: *maybe_text
              duration_ms: {type: [integer, 'null']}
              recording_mbid: *maybe_text
              client: *maybe_text
    ListensImported:
      type: object
      required: [new, repeats, skipped, skips, first_at, last_at, dry_run]
      properties:
        correlation_id: {type: [string, 'null'], description: 'The import, by which it is undone; null if it added nothing'}
        new: *count
        repeats: *count
        skipped: *count
        skips:
          type: array
          description: The first 20
          items: {type: object, properties: {file: *maybe_text, number: *count, reason: *text}}
        first_at: {type: [string, 'null'], format: date-time}
        last_at: {type: [string, 'null'], format: date-time}
        dry_run: *flag
    Appointment:
      type: object
      required: [subject_id, title, starts, ends, all_day, status, recurs, location, description, calendar]
      properties:
        subject_id: {type: string}
        title: {type: string}
        starts: {type: string, description: 'A date, or a time with or without a zone'}
        ends: {type: [string, 'null'], description: 'Written as starts is, and exclusive'}
        all_day: {type: boolean}
        status: {enum: [confirmed, tentative, declined, cancelled]}
        recurs: {type: boolean}
        location: *maybe_text
        description: *maybe_text
        calendar: *maybe_text
    AppointmentPage:
      <<: *page
      properties: {next: *maybe_text, items: {type: array, items: {$ref: '#/components/schemas/Appointment'}}}
    CalendarReport:
      type: object
      required: [calendar, new, changed, removed, unchanged, skipped, warnings, correlation_id]
      properties:
        calendar: *maybe_text
        new: {type: integer}
        changed: {type: integer}
        removed: {type: integer}
        unchanged: {type: integer}
        skipped: {type: integer, description: Events that could not be read}
        warnings: {type: array, maxItems: 10, items: {type: string}}
        correlation_id: *maybe_text
    TodoPage:
      <<: *page
      properties: {next: *maybe_text, items: {type: array, items: {$ref: '#/components/schemas/Todo'}}}
    SeriesPage:
      <<: *page
      properties: {next: *maybe_text, items: {type: array, items: {$ref: '#/components/schemas/Series'}}}
    MeasurementPage:
      <<: *page
      properties: {next: *maybe_text, items: {type: array, items: {$ref: '#/components/schemas/Measurement'}}}
    ReadingPage:
      <<: *page
      properties: {next: *maybe_text, items: {type: array, items: {$ref: '#/components/schemas/Reading'}}}
    TokenPage:
      <<: *page
      properties: {next: *maybe_text, items: {type: array, items: {$ref: '#/components/schemas/Token'}}}
    Receipt:
      type: object
      required: [subject_id, event_id, correlation_id]
      properties: {subject_id: *text, event_id: *uuid, correlation_id: *uuid, warning: *text}
    Receipts:
      oneOf:
        - {$ref: '#/components/schemas/Receipt'}
        - {type: object, required: [items], properties: {items: {type: array, items: {$ref: '#/components/schemas/Receipt'}}}}
    Correlation: {type: object, required: [correlation_id], properties: {correlation_id: *uuid}}
    Count: {type: object, required: [count], properties: {count: *count}}
    LinkCount:
      type: object
      required: [links]
      properties: {links: *count, without_source: *count, annotations: *count, removed: *count, searches: *count,
                   listens: *count, correlation_id: *uuid}

    NewLink:
      type: object
      required: [url]
      properties:
        url: {type: string, description: 'May lack its scheme, or stand in a line of shared text'}
        title: *text
        page_title: {type: string, description: Shown only until a fetch finds one}
        note: *text
        description: *text
        tags: &texts {type: array, items: *text}
        read: *flag
        archived: *flag
        pinned: *flag
        visibility: &visibility {enum: [private, unlisted, public]}
        source: *text
        source_context: *text
        occurred_at: *time
        skip_fetch: *flag
        html: {type: string, description: Read in place of a fetch}
    NewNote:
      type: object
      required: [text]
      properties:
        text: {type: string, description: 'Markdown, of up to 500,000 bytes'}
        title: {type: string, description: 'Without one, the first line serves'}
        note: *text
        description: *text
        tags: *texts
        read: *flag
        archived: *flag
        pinned: *flag
        visibility: *visibility
        source: *text
        source_context: *text
        occurred_at: *time
    Changes:
      type: object
      additionalProperties: false
      properties:
        text: {type: string, description: 'The Markdown of a note; not in a bulk change'}
        title: {type: string, description: Empty gives the page's own back}
        note: *text
        description: *text
        read: *flag
        archived: *flag
        approved: *flag
        pinned: *flag
        visibility: *visibility
        add_tags: *texts
        remove_tags: *texts
        tags: {type: array, items: *text, description: Replaces all that show}
        user_tags: {type: array, items: *text, description: Replaces your own}
    BulkChange:
      type: object
      required: [action]
      additionalProperties: false
      properties:
        action: {enum: [edit, trash, restore]}
        q: *text
        within: *text
        tags: *texts
        except: {type: array, items: *text, description: The ids of entries that q finds and that are to be left}
        subject_ids: *texts
        changes: {$ref: '#/components/schemas/Changes'}
        dry_run: *flag
        expect: {type: integer, description: 'Needed with q: the number of links that a dry run gave'}
    Entry:
      type: object
      description: A link, or several that proved to be one page; or a note, or a file. The text comes only when one is asked for.
      required: [subject_id, url, url_norm, members, saved_at, modified_at, title, tags, note, status]
      properties:
        subject_id: *text
        kind: {enum: [link, note, file]}
        url: {type: string, description: 'Of a note or a file, its address in the app'}
        url_norm: *text
        file_name: {type: [string, 'null']}
        file_size: {type: integer}
        members:
          type: array
          items: {type: object, properties: {subject_id: *text, url: *text, visibility: *visibility}}
        saved_at: *time
        modified_at: *time
        title: {type: string, description: 'Yours, else the page''s'}
        tags: {type: array, items: *text, description: 'Yours, then the machine''s'}
        user_title: *text
        user_tags: *texts
        note: *text
        description: *text
        read: *flag
        archived: *flag
        pinned: *flag
        trashed: *flag
        visibility: *visibility
        share_url: *maybe_text
        needs_approval: *flag
        status: {enum: [new, fetched, enriched, error]}
        outcome: {enum: [ok, partial, blocked, gone, failed, null]}
        fetch_error: *maybe_text
        retry_at: *maybe_text
        progress: {type: number}
        place: *maybe_text
        place_at: *maybe_text
        enrich_error: *maybe_text
        version: {type: [string, 'null'], description: The id of the version that shows}
        restored_at: *maybe_text
        has_source: *flag
        held_back: {type: [string, 'null'], description: Why a newer page does not show}
        held_version: *maybe_text
        dead_since: *maybe_text
        dead_reason: *maybe_text
        summary_short: *maybe_text
        summary_long: *maybe_text
        language: *maybe_text
        model_version: *maybe_text
        final_url: *maybe_text
        author: *maybe_text
        published: *maybe_text
        site_name: *maybe_text
        page_description: *maybe_text
        canonical_url: *maybe_text
        image_url: *maybe_text
        icon: {type: [string, 'null'], description: The SHA-256 of its site's icon}
        thumbnail: {type: [string, 'null'], description: The SHA-256 of a small square picture}
        pictures_outcome: {enum: [whole, partial, null], description: Null if they have never been sought}
        findings:
          type: array
          description: What each of your own agents last reported of it. Lists leave them out.
          items:
            type: object
            properties:
              agent: *text
              title: *text
              text: *text
              url: *maybe_text
              tags: {type: array, items: *text}
              reported_at: {type: string, format: date-time}
        missed_pictures:
          type: array
          description: Lists leave them out.
          items: {type: object, properties: {url: *text, reason: *text}}
        media_type: *maybe_text
        word_count: *count
        truncated: *flag
        supplied: *flag
        text_content: *maybe_text
        reading_html: *maybe_text
        annotations: {type: array, items: {$ref: '#/components/schemas/Annotation'}}
        files:
          type: array
          description: Those of all its versions. Lists leave them out.
          items:
            type: object
            properties:
              sha256: *text
              role: {enum: [picture, icon, thumbnail, source, upload]}
              media_type: *text
              size: *count
              url: *maybe_text
              name: *maybe_text
              width: *count
              height: *count
        pending:
          type: array
          items:
            type: object
            properties: {task: *text, lane: *text, attempts: *count, reason: *maybe_text, due_at: *time}
        snippet: {$ref: '#/components/schemas/MarkedText'}
        marked_title: {$ref: '#/components/schemas/MarkedText'}
        exact: {type: boolean, description: 'Only from /v1/search: whether the exact search finds it too'}
    Find:
      type: object
      description: A result of /v1/search that is no link.
      required: [kind, subject_id, title, exact, snippet, marked_title, occurred_at]
      properties:
        kind: {enum: [annotation, todo, appointment, place, track, event]}
        subject_id: *text
        title: *text
        exact: {type: boolean, description: Whether it has the words as typed}
        snippet: {$ref: '#/components/schemas/MarkedText'}
        marked_title: {$ref: '#/components/schemas/MarkedText'}
        occurred_at: *time
        link_subject_id: {type: string, description: Of an annotation}
        url: {type: string, description: Of an annotation's link}
        link_title: {type: string, description: Of an annotation's link}
        event_id: *uuid
        event_type: *text
    Session: {type: object, properties: {installation: *maybe_text, name: *maybe_text, scope: *maybe_text}}
    MarkedText:
      type: array
      description: Of a search's results. Its pieces are plain text.
      items: {type: object, required: [text, match], properties: {text: *text, match: *flag}}
    Tag:
      type: object
      required: [name, slug, links, user_links]
      properties: {name: *text, slug: *text, links: *count, user_links: *count}
    Rename: {type: object, required: [from, to], properties: {from: *text, to: *text}}
    UndoneRename:
      type: object
      required: [from, to]
      properties:
        {subject_id: *text, event_id: *uuid, correlation_id: *uuid, subjects: *count, from: *text, to: {type: [string, 'null']}}
    Place:
      type: object
      properties:
        subject_id: {type: string, readOnly: true}
        name: *text
        latitude: {type: number, minimum: -90, maximum: 90}
        longitude: {type: number, minimum: -180, maximum: 180}
        radius: {type: number, minimum: 10, maximum: 50000, default: 120, description: In metres}
        last_seen_at: {type: [string, 'null'], format: date-time, readOnly: true}
    PlacePage:
      <<: *page
      properties: {next: *maybe_text, items: {type: array, items: {$ref: '#/components/schemas/Place'}}}
    Leg:
      type: object
      description: A stay or a journey, cut to the span that was asked for
      required: [kind, since, until, began_earlier, goes_on]
      properties:
        kind: {enum: [stay, journey]}
        since: *time
        until: *time
        began_earlier: *flag
        goes_on: {type: boolean, description: 'Beyond the span, or until now'}
        latitude: {type: number, description: 'Of a stay, as the next three'}
        longitude: {type: number}
        name: *maybe_text
        place_subject_id: *maybe_text
        metres: {type: integer, description: 'Of a journey, as the next'}
        path: {type: array, items: {type: array, items: {type: number}, description: Latitude and longitude}}
    LegPage:
      <<: *page
      properties:
        next: *maybe_text
        items: {type: array, items: {$ref: '#/components/schemas/Leg'}}
        earlier_at: {type: [string, 'null'], format: date-time, description: The last location before the span}
        later_at: {type: [string, 'null'], format: date-time, description: The first after it}
    GpxReport:
      type: object
      required: [points, new, skipped, first_at, last_at, broken_line]
      properties:
        points: *count
        new: *count
        skipped: {type: integer, description: Track points without a time or a position}
        first_at: *time
        last_at: *time
        broken_line: {type: [integer, 'null'], description: Where the file breaks off}

    Annotation:
      type: object
      properties:
        subject_id: {type: string, readOnly: true}
        link_subject_id: *text
        quote: *text
        note: *text
        prefix: {type: string, writeOnly: true, description: The text before the quote}
        suffix: {type: string, writeOnly: true}
        occurrence: {type: integer, writeOnly: true, description: 'Which of several like quotes, from 0'}
        anchor: {type: object, readOnly: true, properties: {prefix: *text, suffix: *text, occurrence: {type: integer}}}
        created_at: {type: string, format: date-time, readOnly: true}

    SavedSearch:
      type: object
      properties:
        name: {type: string, description: Needed for a new one}
        q: {type: string, description: Needed for a new one. Empty finds everything}
        parent_id: {type: [string, 'null'], description: The search that it is listed under; a request may give its name}
        position: {type: integer, minimum: 0, description: Among those listed there}
        subject_id: {type: string, readOnly: true}
        slug: {type: string, readOnly: true, description: 'In a query, saved: and this stand for it'}
        depth: {type: integer, readOnly: true}
        has_feed: {type: boolean, readOnly: true}
        created_at: {type: string, format: date-time, readOnly: true}
        modified_at: {type: string, format: date-time, readOnly: true}
        count: {type: [integer, 'null'], readOnly: true, description: In the list}
        problem: {type: [string, 'null'], readOnly: true, description: Why it has no count}
        correlation_id: {type: string, readOnly: true, description: Of the change that this answers}
    SavedSearches:
      type: object
      properties: {items: {type: array, items: {$ref: '#/components/schemas/SavedSearch'}}, next: {type: 'null'}}
    SearchFeed:
      type: object
      required: [url]
      properties: {url: *text, subject_id: *text, correlation_id: *text}
    LinkdingBundle:
      type: object
      properties:
        id: {type: integer, readOnly: true}
        name: *text
        search: *text
        any_tags: {type: string, description: 'Names with spaces between them, as the next two'}
        all_tags: *text
        excluded_tags: *text
        filter_unread: {enum: ['off', 'yes', 'no']}
        filter_shared: {enum: ['off', 'yes', 'no']}
        order: {type: integer}
        date_created: {type: string, format: date-time, readOnly: true}
        date_modified: {type: string, format: date-time, readOnly: true}
    LinkdingBundles:
      type: object
      properties:
        count: {type: integer}
        next: {type: [string, 'null']}
        previous: {type: [string, 'null']}
        results: {type: array, items: {$ref: '#/components/schemas/LinkdingBundle'}}

    Import:
      type: object
      required: [correlation_id, started_at, state]
      properties:
        correlation_id: *uuid
        name: *maybe_text
        format: *maybe_text
        state: {enum: [unfinished, finished, cancelled, undone]}
        started_at: *time
        finished_at: &maybe_time {type: [string, 'null'], format: date-time}
        <<: &outcomes {new: *count, merged: *count, unchanged: *count, skipped: *count}
    ImportReport:
      type: object
      required: [entries, new, merged, unchanged, skipped]
      properties:
        <<: *outcomes
        correlation_id: *maybe_text
        format: *maybe_text
        entries: *count
        articles: {type: integer, description: Entries that brought their own text}
        left_out:
          type: object
          description: Names of what the file holds and the import does not use, by kind, such as columns or smart_lists
          additionalProperties: {type: array, items: *text}
        searches: {type: array, items: *text, description: The names of the searches that it saved}
        warned: *count
        shared: *count
        kept_private: {type: integer, description: Links that the file shares and that are private here}
        dry_run: *flag
        cancelled: *flag
        skips: &rows
          type: array
          description: The first of them
          items: {type: object, properties: {file: *text, line: *count, url: *text, reason: *text}}
        warnings: *rows

    NewEvent:
      type: object
      required: [event_type]
      properties: &envelope
        id: *uuid
        event_type: {type: string, pattern: '^[a-z0-9_]+(\.[a-z0-9_]+)*$'}
        subject: *text
        subject_id: *text
        source: *text
        occurred_at: *time
        schema_version: *count
        correlation_id: *uuid
        causation_id: *maybe_text
        metadata: &anything {type: object, additionalProperties: true}
        payload: *anything
    NewEvents:
      oneOf:
        - {$ref: '#/components/schemas/NewEvent'}
        - {type: array, items: {$ref: '#/components/schemas/NewEvent'}}
    Event:
      type: object
      required: [id, event_type, subject, subject_id, source, occurred_at, received_at, payload]
      properties:
        <<: *envelope
        received_at: *time
        lane: {enum: [live, bulk]}
        summary: *text
        title: {type: [string, 'null'], description: "With brief, the name that its link or todo has now"}
        failure: *maybe_text
        stream_seq: *count
        position: {type: integer, description: In the order of arrival}
    Trace:
      type: object
      required: [roots, events, truncated]
      properties: {roots: &nodes {type: array, items: {$ref: '#/components/schemas/TraceNode'}}, events: *count, truncated: *flag}
    TraceNode:
      type: object
      required: [id, event_type, children]
      properties:
        <<: *envelope
        received_at: *time
        lane: {enum: [live, bulk]}
        summary: *text
        failure: *maybe_text
        elapsed_ms: &maybe_number {type: [number, 'null']}
        children: *nodes
    Period:
      type: object
      description: A source may add keys of its own, for the app to draw.
      additionalProperties: true
      required: [date, unit, zone, since, until, previous, next]
      properties:
        date: *text
        unit: {enum: [day, week, month, year]}
        zone: *text
        since: *time
        until: *time
        previous: *maybe_text
        next: *maybe_text
        items: &day_items {type: array, items: {$ref: '#/components/schemas/DayItem'}}
        series:
          type: array
          items:
            type: object
            additionalProperties: true
            required: [subject_id, min, mean, max, unit]
            properties: {subject_id: *text, name: *text, min: {type: number}, mean: {type: number}, max: {type: number}, unit: *text,
                         quantity: *text, sensor: *text, readings: *count,
                         points: {type: array, items: {type: array, description: "Start, mean, min and max"}}}
        summary: *text
        days:
          type: array
          items: {type: object, properties: {date: *text, level: {type: integer, minimum: 0, maximum: 4}, summary: *text}}
        sections:
          type: array
          items:
            type: object
            required: [kind, title, entries]
            properties:
              kind: *text
              icon: *text
              title: *text
              path: *text
              entries: {type: array, items: {type: object, properties: {title: *text, detail: *text, path: *text}}}
    Periods:
      type: object
      required: [items, next]
      properties: {items: {type: array, items: {$ref: '#/components/schemas/Period'}}, next: *maybe_text}
    DayItem:
      type: object
      required: [occurred_at, subject_id, title]
      properties:
        occurred_at: *time
        ended_at: *time
        all_day: *flag
        kind: *text
        subject_id: *maybe_text
        icon: *text
        verb: *text
        title: *text
        detail: *text
        quote: *text
        note: *text
        path: {type: string, description: Where the app shows it}
        count: {type: integer, description: How many things a run stands for}
        parts: *day_items
    Subject:
      type: object
      required: [subject, subject_id, events]
      properties:
        subject: *text
        subject_id: *text
        created_at: *time
        display_name: *maybe_text
        visibility: *visibility
        events: *count
    DeadLetter:
      type: object
      required: [hash, reason, failed_at]
      properties:
        hash: *text
        reason: *text
        failed_at: *time
        event_id: *maybe_text
        subject_id: *maybe_text
        nats_subject: *text
        stream_seq: *maybe_number
        bytes: *count

    Todo:
      type: object
      required: [subject_id, title, state]
      properties:
        subject_id: *text
        source: *text
        title: *text
        state: {enum: [open, completed, deleted]}
        project: *maybe_text
        labels: *texts
        due_at: {type: [string, 'null'], description: 'A date or a time, as its source gave it'}
        created_at: *time
        modified_at: *time
        completed_at: *maybe_time
        completions: *count
    Series:
      type: object
      required: [subject_id, quantity, unit, sensor, name, occurred_at, value]
      properties:
        subject_id: *text
        quantity: *text
        unit: *text
        sensor: *text
        name: *text
        occurred_at: *time
        value: {type: number}
        humidity: *maybe_number
        battery: *maybe_number
    Measurement:
      type: object
      description: A mean also has readings, min and max. Only a reading.recorded brings humidity and battery.
      required: [subject_id, occurred_at, value]
      properties:
        subject_id: *text
        occurred_at: *time
        value: {type: number}
        humidity: *maybe_number
        battery: *maybe_number
        readings: *count
        min: {type: number}
        max: {type: number}
    Reading:
      type: object
      description: The mean of an hour or a day also has readings, min_celsius and max_celsius.
      required: [subject_id, occurred_at, celsius]
      properties:
        subject_id: *text
        occurred_at: *time
        celsius: {type: number}
        humidity: *maybe_number
        battery: *maybe_number
        readings: *count
        min_celsius: {type: number}
        max_celsius: {type: number}

    Health: {type: object, required: [status], properties: {status: *text, version: *text}}
    RuleSettings:
      type: object
      description: A new rule needs q and changes
      additionalProperties: false
      properties: &rule_settings
        name: *text
        q: {type: string, description: An exact search}
        paused: *flag
        changes:
          type: object
          additionalProperties: false
          properties:
            add_tags: *texts
            remove_tags: *texts
            read: *flag
            archived: *flag
            pinned: *flag
            visibility: {enum: [private]}
            title: {type: string, description: 'Only for a link that has none, as the next two'}
            note: *text
            description: *text
    Rule:
      type: object
      required: [subject_id, name, q, changes, summary, paused, created_at, since, acted_at, problem]
      properties:
        <<: *rule_settings
        subject_id: *text
        summary: {type: string, description: The changes in words}
        created_at: *time
        since: {type: string, format: date-time, description: It acts on what has come to match from then on}
        acted_at: {type: [string, 'null'], format: date-time}
        problem: {type: [string, 'null'], description: Why its search can no longer be read}
        event_id: {type: string, format: uuid, description: 'In the answer to a write, as the next'}
        correlation_id: *uuid
    RulePage:
      <<: *page
      properties: {next: *maybe_text, items: {type: array, items: {$ref: '#/components/schemas/Rule'}}}
    RuleApplication:
      type: object
      additionalProperties: false
      properties:
        dry_run: *flag
        expect: {type: integer, description: Nothing is changed unless it is so many links}
    RuleApplied:
      type: object
      required: [links, matches]
      properties: {links: *count, matches: *count, correlation_id: *uuid}
    WebhookSettings:
      type: object
      description: A new one needs a url.
      properties: &webhook_settings
        url: *text
        name: *text
        event_types: {type: array, items: *text, default: [link.added], description: In which * stands for any letters}
        q: {type: [string, 'null'], description: Only the events of the links that match this search}
        imports: {type: boolean, description: Also what imports bring}
        paused: *flag
    Webhook:
      type: object
      required: [subject_id, name, event_types, waiting]
      properties:
        <<: *webhook_settings
        subject_id: *text
        created_at: *time
        waiting: *count
        last_delivered_at: *maybe_time
        failing_since: *maybe_time
        failure: *maybe_text
    WebhookPage:
      <<: *page
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Webhook'}}
        next: *maybe_text
    WebhookReceipt:
      type: object
      required: [subject_id, event_id, correlation_id]
      properties: {subject_id: *text, event_id: *uuid, correlation_id: *uuid, name: *text, secret: *text}
    Status:
      type: object
      required: [services, stream, database, model, search]
      properties:
        services: *anything
        stream: *anything
        database: *anything
        model: {type: [object, 'null'], additionalProperties: true}
        webhooks: {type: array, items: {$ref: '#/components/schemas/Webhook'}, description: Without their addresses}
        failing_feeds:
          type: array
          description: The longest failing first
          items:
            type: object
            required: [subject_id, title, problem, failing_since]
            properties:
              subject_id: {type: string}
              title: {type: string}
              problem: {type: string}
              failing_since: {type: string, format: date-time}
        search:
          type: object
          required: [running]
          properties:
            running: {type: boolean, description: Whether a searcher answers}
            behind: {type: integer, description: Events that are not yet indexed}
            events: {type: integer, description: The log's last position}
            unembedded: {type: integer, description: Links without a vector}
            model: {type: [string, 'null'], description: The embedding model}
            renewing: {type: [string, 'null'], description: Why a new index is being made beside the old one}
            waiting: {type: [string, 'null'], description: What hinders it}
    FeedChoices:
      type: object
      properties:
        url: {type: string, description: Of a feed or a page. Subscribing needs it}
        title: {type: string, description: Empty for the feed's own}
        tags: {type: array, items: *text, description: For the links that are saved from it}
        save: {type: boolean, description: Whether each new item is saved}
    Subscribed:
      type: object
      required: [subject_id, existed]
      properties: {subject_id: *text, event_id: *maybe_text, correlation_id: *maybe_text, existed: *flag}
    Feed:
      type: object
      required: [subject_id, url, host, title, tags, save, status, waiting]
      properties:
        subject_id: *text
        url: {type: [string, 'null'], description: 'Null to a token that may only read, since it may hold a secret'}
        host: *text
        title: *text
        custom_title: *maybe_text
        site_url: *maybe_text
        tags: *texts
        save: *flag
        status: {enum: [new, ok, failing]}
        problem: *maybe_text
        failing_since: *maybe_time
        retry_at: *maybe_time
        subscribed_at: *time
        last_item_at: *maybe_time
        waiting: *count
        found: *count
    FeedPage:
      <<: *page
      properties: {next: *maybe_text, waiting: *count, items: {type: array, items: {$ref: '#/components/schemas/Feed'}}}
    FeedItem:
      type: object
      required: [subject_id, feed_id, url, title, state]
      properties:
        subject_id: *text
        feed_id: *text
        feed_title: *text
        url: *text
        title: *text
        summary: *text
        author: *text
        published: *maybe_time
        found_at: *time
        dated_at: *time
        state: {enum: [waiting, saved, dismissed, earlier]}
        link_id: *text
        in_library: *flag
        near:
          type: [object, 'null']
          description: With order=nearest, the link of the library that it is nearest to
          properties: {subject_id: *text, title: *maybe_text}
    FeedItemPage:
      <<: *page
      properties:
        next: *maybe_text
        total: *count
        as_of: *maybe_time
        ranked_by: {enum: [meaning, words, null], description: With order=nearest}
        items: {type: array, items: {$ref: '#/components/schemas/FeedItem'}}
    ItemChoice:
      type: object
      description: Either items, or all that wait
      properties:
        items: {type: array, items: *text, maxItems: 1000}
        all: {const: true}
        feed: {type: [string, 'null'], description: 'With all: only of this feed'}
        as_of: {type: [string, 'null'], description: 'With all: as a list gave it, so that what came since stays'}
        tags: {type: array, items: *text, description: 'For a save, beside those of the feed'}
    ItemsSorted:
      type: object
      required: [items, correlation_id]
      properties: {items: *count, correlation_id: *maybe_text}
    Redo:
      type: object
      description: Needs either subject_ids, or one of the filters.
      required: [task]
      properties:
        task: {enum: [fetch, extract, enrich, pictures]}
        subject_ids: *texts
        failed: *flag
        not_by_model: *text
        all: *flag
        bulk: {type: boolean, description: Use the bulk lane even for one link}
    Version:
      type: object
      description: The texts, and what else the page says of itself, come only when one is asked for.
      required: [id, subject_id, number, shows, origin, title, sources]
      properties:
        id: *uuid
        subject_id: *text
        number: *count
        shows: *flag
        held_back: *maybe_text
        origin: {enum: [fetched, supplied, reread]}
        first_seen_at: *time
        last_seen_at: *time
        title: *text
        final_url: *maybe_text
        word_count: *count
        sources:
          type: array
          items:
            type: object
            properties: {sha256: *text, url: *text, media_type: *maybe_text, charset: *maybe_text, size: *count}
        author: *maybe_text
        published: *maybe_text
        site_name: *maybe_text
        page_description: *maybe_text
        canonical_url: *maybe_text
        image_url: *maybe_text
        media_type: *maybe_text
        truncated: *flag
        supplied: *flag
        text_content: *maybe_text
        reading_html: *maybe_text
    Versions:
      type: object
      required: [items]
      properties: {items: {type: array, items: {$ref: '#/components/schemas/Version'}}}
    NewCheck:
      type: object
      description: Selects links as a bulk change does. An empty object is the whole library.
      properties: {subject_ids: *texts, q: *text, within: *text, tags: *texts, except: *texts}
    StartedCheck: {type: object, required: [subject_id, links], properties: {subject_id: *text, links: *count}}
    Check:
      type: object
      required: [subject_id, whole, requested_at, finished_at, links, checked]
      properties:
        subject_id: *text
        whole: *flag
        requested_at: *time
        finished_at: *maybe_text
        problem: *maybe_text
        links: *count
        checked: *count
        died: *count
        revived: *count
        failing: *count
        unsure: *count
    Checks:
      type: object
      required: [items]
      properties: {items: {type: array, items: {$ref: '#/components/schemas/Check'}}}
    Progress:
      type: object
      required: [requested, due, retrying]
      properties: {requested: *count, due: *count, retrying: *count}
    Recovered:
      type: object
      required: [records, added]
      properties:
        records: *count
        added: *count
        plan: {type: string, description: 'Of a plan: a digest of its effects'}
        effects:
          description: "Of a plan: what loading it would erase, publish or do to tokens"
          type: array
          items:
            type: object
            required: [effect, subject_id, name]
            properties:
              effect: {enum: [erased, left_out, overwritten, published, announced, granted, revoked, name_taken]}
              subject_id: *text
              name: *text
              events: *count
              scope: *text
              url: *text
              event_types: *texts
              note: *text
              visibility: *text
              visible: {type: object, additionalProperties: true}
    SubjectName: {type: object, required: [subject_id], properties: {subject_id: *text}}
    Span:
      type: object
      required: [of, since, until]
      additionalProperties: false
      properties:
        of:
          type: string
          description: measurements, temperatures, listens, places or calendar; a subject's id; or an undeclared kind
        since: {type: string, description: 'A time or a date, which is included'}
        until: {type: string, description: 'A time or a date, which is not included'}
        zone: {type: string, default: UTC, description: Of times that have none}
    Forgotten:
      type: object
      required: [correlation_id]
      properties:
        correlation_id: *uuid
        erasing: *flag
        scrubbing: {type: boolean, description: "PostgreSQL's files are not scrubbed yet"}
        obstacle: *maybe_text
        files_obstacle: *maybe_text
    Forgetting:
      type: object
      required: [subjects, events, dead_letters]
      properties:
        more: {type: boolean, description: 'Counting stopped at 10,000 events of a subject, or 100,000 of a span'}
        since: *time
        until: *time
        subject_count: {type: integer, description: 'Of a span, which lists no more than 100'}
        events: *count
        dead_letters: *count
        subjects:
          type: array
          items:
            type: object
            properties: {subject: *text, subject_id: *text, display_name: *maybe_text, events: *count, whole: *flag}

    Token:
      type: object
      required: [name, scope]
      properties: &token
        name: {type: string, maxLength: 64}
        scope: {enum: [save, read, full, owner]}
        created_at: {type: [string, 'null'], format: date-time, readOnly: true}
        signed_in_with: {type: string, readOnly: true, description: "Only of a browser: the token's name"}
        made_by: {type: string, readOnly: true, description: "The browser that made it, or its sign-in link"}
    NewToken:
      type: object
      required: [name, scope, token]
      properties: {<<: *token, token: *text, warning: *text,
                   replaces: {type: array, items: *text, description: "Of a rotation: the old tokens' subject ids"}}

    LinkdingFields:
      type: object
      description: What is left out keeps its value.
      properties: &writable
        url: *text
        title: *text
        description: *text
        notes: *text
        is_archived: *flag
        unread: *flag
        shared: *flag
        tag_names: *texts
        date_added: *time
    LinkdingBookmark:
      type: object
      required: [id, url, title, description, notes, is_archived, unread, shared, tag_names, date_added]
      properties:
        <<: *writable
        id: &number {type: integer, format: int32, minimum: 1, readOnly: true}
        date_modified: *time
        web_archive_snapshot_url: *text
        favicon_url: &nothing {type: 'null'}
        preview_image_url: *nothing
        website_title: *nothing
        website_description: *nothing
    LinkdingBookmarks:
      type: object
      required: [count, next, previous, results]
      properties:
        <<: &paging {count: *count, next: *maybe_text, previous: *maybe_text}
        results: {type: array, items: {$ref: '#/components/schemas/LinkdingBookmark'}}
    LinkdingTag:
      type: object
      required: [name]
      properties: {id: *number, name: *text, date_added: {type: string, format: date-time, readOnly: true}}
    LinkdingTags:
      type: object
      required: [count, next, previous, results]
      properties:
        <<: *paging
        results: {type: array, items: {$ref: '#/components/schemas/LinkdingTag'}}
    LinkdingCheck:
      type: object
      required: [bookmark, metadata, auto_tags]
      properties:
        bookmark: {oneOf: [{$ref: '#/components/schemas/LinkdingBookmark'}, *nothing]}
        metadata:
          type: object
          properties: {url: *maybe_text, title: *maybe_text, description: *maybe_text, preview_image: *nothing}
        auto_tags: *texts
    LinkdingPage: {type: object, required: [url, file], properties: {url: *text, file: *text}}
    LinkdingProfile:
      type: object
      required: [enable_sharing, enable_public_sharing, version]
      additionalProperties: true
      properties: {enable_sharing: *flag, enable_public_sharing: *flag, version: *text}
