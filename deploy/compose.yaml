# In this folder: docker compose up --detach --wait
# Settings go in .env, beside this file. ../docs/deploy.md has the rest.
name: lifestream

x-confined: &confined
  init: true # reaps orphans, such as the pdftotext of a page reader that was killed
  restart: unless-stopped
  stop_grace_period: 15s
  read_only: true
  cap_drop: [ALL]
  security_opt: [no-new-privileges]
  logging: {driver: json-file, options: {max-size: 10m, max-file: "3"}}

# Every service reads .env, so each is told to overlook the secrets that are not its own.
x-environment: &environment
  NATS_URL_FILE: /secrets/nats/url
  DATABASE_URL_FILE: /secrets/reader/url
  LIFESTREAM_FILES: /files # here and not in the image, so that it is never set without its volume
  LIFESTREAM_LLM_KEY: ""
  LIFESTREAM_EMBED_KEY: ""
  LIFESTREAM_HA_TOKEN: ""
  LIFESTREAM_TODOIST_TOKEN: ""
  LIFESTREAM_CALENDARS: ""
  LIFESTREAM_OWNTRACKS_KEY: ""

x-service: &service
  <<: *confined
  image: &image ${IMAGE:-localhost/lifestream:0.2.0}
  pull_policy: never
  env_file: [{path: .env, required: false}]
  environment: *environment
  volumes: [secret-nats:/secrets/nats:ro, secret-reader:/secrets/reader:ro]
  networks: [inside, outside]
  extra_hosts: ["host.docker.internal:${HOST_ADDRESS:-host-gateway}"]
  healthcheck: &probe
    test: [CMD, lifestream, probe, ready]
    interval: 10s
    timeout: 6s
    start_period: 60s
  depends_on:
    materializer: {condition: service_healthy}

services:
  # Builds the image that the others share, and makes the passwords on the first run.
  secrets:
    <<: *confined
    image: *image
    build: {context: .., dockerfile: deploy/Dockerfile, args: [HF_ENDPOINT]}
    command: [make-secrets, /secrets]
    restart: "no"
    network_mode: none
    healthcheck: {disable: true}
    volumes:
      - secret-nats:/secrets/nats
      - secret-nats-server:/secrets/nats-server
      - secret-owner:/secrets/owner
      - secret-postgres:/secrets/postgres
      - secret-reader:/secrets/reader
      - secret-writer:/secrets/writer
      - nats:/data # gives the new volume to the user that NATS runs as

  # Copies ./servers to where the servers can read it, whatever its owner and modes are here.
  server-files:
    <<: *confined
    image: *image
    pull_policy: never
    command: [sh, -ec, "install -m644 /servers/nats.conf /nats; install -m644 /servers/*.sql /postgres"]
    user: "0:0"
    cap_add: [DAC_OVERRIDE]
    restart: "no"
    network_mode: none
    healthcheck: {disable: true}
    volumes: ["./servers:/servers:ro,z", nats-files:/nats, postgres-files:/postgres]
    depends_on:
      secrets: {condition: service_completed_successfully}

  nats:
    <<: *confined
    image: ${NATS_IMAGE:-docker.io/library/nats:2.15.3-alpine}
    command: [--config, /etc/nats/nats.conf]
    user: "65532:65532"
    stop_signal: SIGINT
    volumes:
      - nats:/data
      - secret-nats-server:/secrets/nats-server:ro
      - nats-files:/etc/nats:ro
    networks: [inside]
    healthcheck:
      <<: *probe
      # After a full disk the server refuses writes until it restarts, so one that was healthy and is not, ends.
      test: >-
        wget -qO/dev/null http://127.0.0.1:8222/healthz && touch /dev/shm/was-healthy
        || { rm /dev/shm/was-healthy && kill -INT 1; exit 1; }
    depends_on:
      server-files: {condition: service_completed_successfully}

  postgres:
    <<: *confined
    image: &postgres-image ${POSTGRES_IMAGE:-docker.io/library/postgres:18.6}
    command: [postgres, -c, wal_recycle=off] # a recycled file would keep what was forgotten
    user: "999:999"
    environment:
      PGDATA: /var/lib/postgresql/cluster-${POSTGRES_CLUSTER:-18}
      POSTGRES_PASSWORD_FILE: /secrets/postgres/password
      POSTGRES_INITDB_ARGS: --data-checksums --auth-host=scram-sha-256
    shm_size: 256m
    stop_grace_period: 60s
    tmpfs: ["/tmp:mode=1777", "/var/run/postgresql:mode=1777"]
    volumes:
      - postgres:/var/lib/postgresql
      - secret-postgres:/secrets/postgres:ro
      - secret-reader:/secrets/reader:ro
      - secret-writer:/secrets/writer:ro
      - postgres-files:/docker-entrypoint-initdb.d:ro
    networks: [inside]
    healthcheck:
      <<: *probe
      # Over TCP, which the image opens only once the roles are made.
      test: [CMD, pg_isready, --quiet, --host=127.0.0.1, --username=postgres]
    depends_on:
      server-files: {condition: service_completed_successfully}

  # Lets `forget` scrub PostgreSQL's files. It runs at every start, for clusters that an earlier release made.
  postgres-setup:
    <<: *confined
    image: *postgres-image
    entrypoint: [sh, -ec, 'PGPASSWORD=$$(cat /secrets/postgres/password) exec psql "$$@"', psql]
    command: [--host=postgres, --username=postgres, --set=ON_ERROR_STOP=1, --file=/sql/scrubbing.sql, lifestream]
    user: "999:999"
    restart: "no"
    tmpfs: [/var/lib/postgresql] # or the image would have a volume made for it
    volumes: [postgres-files:/sql:ro, secret-postgres:/secrets/postgres:ro]
    networks: [inside]
    depends_on:
      postgres: {condition: service_healthy}

  materializer:
    <<: *service
    command: [lifestream-materializer]
    environment:
      <<: *environment
      DATABASE_URL_FILE: /secrets/writer/url
    volumes: [secret-nats:/secrets/nats:ro, secret-writer:/secrets/writer:ro, files:/files]
    networks: [inside]
    depends_on:
      nats: {condition: service_healthy}
      postgres-setup: {condition: service_completed_successfully}

  ingest:
    <<: *service
    command: [lifestream-ingest]
    environment:
      <<: *environment
      LIFESTREAM_TOKEN_FILE: /secrets/owner/token
      LIFESTREAM_OWNTRACKS_KEY: ${LIFESTREAM_OWNTRACKS_KEY:-}
      LIFESTREAM_URL: http://127.0.0.1:8420 # for `docker compose exec ingest lifestream ...`
    ports: ["${PUBLISH:-127.0.0.1:8420}:8420"]
    volumes:
      - secret-nats:/secrets/nats:ro
      - secret-owner:/secrets/owner:ro
      - secret-reader:/secrets/reader:ro
      - files:/files
      - uploads:/tmp

  fetcher:
    <<: *service
    command: [lifestream-fetcher]
    volumes: [secret-nats:/secrets/nats:ro, secret-reader:/secrets/reader:ro, files:/files]

  enricher:
    <<: *service
    command: [lifestream-enricher]
    environment:
      <<: *environment
      LIFESTREAM_LLM_KEY: ${LIFESTREAM_LLM_KEY:-}
      LIFESTREAM_EMBED_KEY: ${LIFESTREAM_EMBED_KEY:-}

  connector:
    <<: *service
    command: [lifestream-connector]
    environment:
      <<: *environment
      LIFESTREAM_HA_TOKEN: ${LIFESTREAM_HA_TOKEN:-}
      LIFESTREAM_TODOIST_TOKEN: ${LIFESTREAM_TODOIST_TOKEN:-}
      LIFESTREAM_CALENDARS: ${LIFESTREAM_CALENDARS:-}

  searcher:
    <<: *service
    command: [lifestream-searcher]
    environment:
      <<: *environment
      LIFESTREAM_EMBED_KEY: ${LIFESTREAM_EMBED_KEY:-}
    volumes: [secret-nats:/secrets/nats:ro, secret-reader:/secrets/reader:ro, index:/index]

  automator:
    <<: *service
    command: [lifestream-automator]

  backup:
    <<: *confined
    image: *image
    pull_policy: never
    command: [lifestream, backup, --repeat, /backups]
    environment:
      LIFESTREAM_URL: http://ingest:8420
      LIFESTREAM_TOKEN_FILE: /secrets/owner/token
      LIFESTREAM_BACKUP_HOURS: ${LIFESTREAM_BACKUP_HOURS:-}
      LIFESTREAM_BACKUP_KEEP: ${LIFESTREAM_BACKUP_KEEP:-}
      LIFESTREAM_LOG_FORMAT: ${LIFESTREAM_LOG_FORMAT:-}
    volumes: [secret-owner:/secrets/owner:ro, "${BACKUPS:-backups}:/backups"]
    networks: [inside]
    healthcheck: {disable: true}
    depends_on:
      ingest: {condition: service_healthy}

  ollama:
    profiles: [ollama]
    image: ${OLLAMA_IMAGE:-docker.io/ollama/ollama:latest}
    restart: unless-stopped
    volumes: [ollama:/root/.ollama]
    networks: [outside]

  # docker compose run --rm nats-cli stream info LIFESTREAM
  nats-cli:
    profiles: [nats-cli]
    image: ${NATS_CLI_IMAGE:-docker.io/natsio/nats-box:latest}
    entrypoint: [sh, -c, 'NATS_URL=$$(cat /secrets/nats/url) exec nats "$$@"', nats]
    volumes: [secret-nats:/secrets/nats:ro]
    networks: [inside]

networks:
  inside: {internal: true}
  outside: {}

volumes:
  backups:
  files:
  index:
  nats:
  nats-files:
  ollama:
  postgres:
  postgres-files:
  uploads:
  secret-nats:
  secret-nats-server:
  secret-owner:
  secret-postgres:
  secret-reader:
  secret-writer:
