# Every lifestream program in one image. From the top of the repository:
#   docker build -f deploy/Dockerfile -t lifestream:0.2.0 .
ARG BASE=docker.io/library/debian:12-slim

FROM $BASE AS build
WORKDIR /src
COPY scripts/packages scripts/
RUN scripts/packages build package
COPY . .
ARG MESON_OPTIONS=
# The package knows which libraries the programs need, so the image asks it.
# COPY keeps the checkout's modes, which may shut out all but the owner, so whatever is shipped is installed.
RUN deploy/deb/build /out $MESON_OPTIONS \
 && dpkg-deb --extract /out/*.deb /root-of-package \
 && install -D deploy/make-secrets /root-of-package/usr/bin/make-secrets \
 && dpkg-deb --field /out/*.deb Depends | sed -E 's/(adduser|nats-server|postgresql)[^,]*,//g' >/depends

FROM $BASE
COPY --from=build /depends /tmp/
# A new volume takes its owner from the folder that it is first mounted on.
RUN apt-get -qq update \
 && DEBIAN_FRONTEND=noninteractive apt-get -qq satisfy --no-install-recommends "$(cat /tmp/depends)" >/dev/null \
 && rm -rf /tmp/* /var/lib/apt/lists/* /var/cache/apt /var/log/* \
 && useradd --uid 65532 --user-group --no-log-init --home-dir /nonexistent --shell /usr/sbin/nologin lifestream \
 && install -d -o lifestream -g lifestream /backups /data /files /index \
        /secrets/nats /secrets/nats-server /secrets/owner /secrets/postgres /secrets/reader /secrets/writer
COPY --from=build /root-of-package/usr/bin /usr/bin
COPY --from=build /root-of-package/usr/share/doc/lifestream /usr/share/doc/lifestream
ENV LIFESTREAM_LISTEN=0.0.0.0:8420 LIFESTREAM_ADMIN_LISTEN=0.0.0.0:9420 LANG=C.UTF-8 \
    LIFESTREAM_INDEX_DIR=/index LIFESTREAM_MODEL_DIR=/usr/share/lifestream/model
ARG HF_ENDPOINT=https://huggingface.co
RUN mkdir -p "$LIFESTREAM_MODEL_DIR" \
 && { lifestream model get || echo "This image has no model, so search will go by words alone."; } \
 && chmod -R a+rX "$LIFESTREAM_MODEL_DIR"
USER 65532:65532
EXPOSE 8420
HEALTHCHECK --interval=10s --timeout=6s --start-period=60s CMD ["lifestream", "probe", "ready"]
CMD ["lifestream-ingest"]
