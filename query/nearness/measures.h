/* Two measures. Each returns an array with one LsNearness for each of @texts, whose first line is their
 * title. */
#pragma once

#include "query/nearness/nearness.h"

/* By the rare words that they share with the texts @kept. @others only help to tell which words are rare. */
LsNearness *ls_nearness_by_words(const GPtrArray *texts, const GPtrArray *kept, const GPtrArray *others);

/* By the searcher's model, to the links @kept_ids. NULL if there is no model, or no searcher answers in time.
 */
LsNearness *ls_nearness_by_meaning(const GPtrArray *texts, const GPtrArray *kept_ids);
