/* The WHATWG URL parser, for http and https only. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Each part is escaped as the standard serialises it. */
typedef struct {
    const char *scheme;
    GString *userinfo;  /* with its '@', or empty */
    GString *authority; /* the host, and the port unless it is the default */
    GString *path;
    GString *query;    /* without its '?'; NULL if there is none */
    GString *fragment; /* without its '#'; NULL if there is none */
} LsUrlParts;

bool ls_url_parse(const char *url, LsUrlParts *parts, GError **error);
void ls_url_parts_clear(LsUrlParts *parts);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LsUrlParts, ls_url_parts_clear)

char *ls_url_serialize(const LsUrlParts *parts);

/* @url without the white space and control characters that the parser ignores. */
char *ls_url_strip(const char *url);

/* The length of the scheme that @url begins with, without its colon; 0 if it has none. */
size_t ls_url_scheme_length(const char *url);

/* Appends the canonical form of a domain, an IPv4 address in any spelling, or an IPv6 address in brackets. */
bool ls_url_append_host(GString *out, const char *host, size_t length);

/* The byte that the escape at @at stands for, or -1 if there is none before @end. */
int ls_url_escaped_byte(const char *at, const char *end);
void ls_url_append_escape(GString *out, guchar byte);
void ls_url_append_unescaped(GString *out, const char *start, const char *end);

/* Whether a parameter with this decoded key is no part of a link's identity. */
bool ls_url_is_tracking(const char *key, size_t length);
