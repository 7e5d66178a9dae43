# The real servers, with as much of the official images' layout as deploy/ relies on.
FROM localhost/test/debian AS nats
RUN apt-get -qq update && apt-get -qq install busybox && ln -s /usr/bin/busybox /usr/local/bin/wget
COPY nats-server /usr/local/bin/
ENTRYPOINT ["nats-server"]

FROM localhost/test/debian AS postgres
RUN useradd --system --uid 999 --user-group postgres && install -d -o postgres -m 1777 /var/lib/postgresql
# conda's programs work only at the path where they were installed.
ARG PREFIX
COPY postgres $PREFIX
COPY start-postgres /usr/local/bin/
ENV PATH=$PREFIX/bin:$PATH
STOPSIGNAL SIGINT
ENTRYPOINT ["start-postgres"]
