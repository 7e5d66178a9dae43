/* How to reach NATS, by the settings. */
#pragma once

#include <glib.h>
#include <nats/nats.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(natsOptions, natsOptions_Destroy)

/* The servers in @urls, with our name, and with TLS and credentials as far as the settings ask. */
natsOptions *ls_nats_options_new(const char *urls, GError **error);
