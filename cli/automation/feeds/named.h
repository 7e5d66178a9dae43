/* Feeds as people name them. */
#pragma once

#include "cli/named.h"

extern const LsNaming ls_feed_naming;
