/* Event ids (UUIDs in lower-case text), digests and secrets. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char text[37];
} LsUuid;

typedef struct {
    char text[65];
} LsDigest;

/* A UUIDv7. Those of one process sort in the order they were made. */
LsUuid ls_uuid_new(void);

/* The UUIDv5 of the parts joined by newlines, in lifestream's namespace: the id of whatever may be repeated.
 */
LsUuid ls_uuid_derive(const char *part, ...) G_GNUC_NULL_TERMINATED;

/* Reads a UUID in either case. @bytes may be NULL. */
bool ls_uuid_parse(const char *text, guint8 bytes[16]);

/* SHA-256, in lower-case hex. */
LsDigest ls_digest(const void *bytes, size_t length);

/* 256 random bits as text that needs no quoting in a URL, a header or a shell. */
char *ls_secret_new(void);
