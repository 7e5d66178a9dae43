#pragma once

#include "recovery/parts.h"
#include "recovery/recovery.h"

/* Leaves in @events those that the ledger does not know, each once. */
bool ls_recovery_keep_missing(LsDb *db, GPtrArray *events, GError **error);

/* The events of @count @records that the ledger does not know. */
GPtrArray *ls_recovery_read_missing(LsDb *db, const LsBackupRecord *records, guint count, GError **error);

/* The judging of one part of a backup. */
typedef struct {
    LsDb *db;
    bool blank;          /* the installation holds nothing of the user's */
    json_t *effects;     /* for ls_effects_add() */
    GPtrArray *events;   /* those that are new here */
    GHashTable *gone;    /* the ids of events, from here or new, that would not outlast the load */
    GHashTable *touched; /* the ids of the links to fold */
} LsTrial;

/* Adds an effect to the trial. Takes @details, an object of further members. */
void ls_trial_report(LsTrial *trial, const char *effect, const char *subject_id, const char *name,
                     json_t *details);

/* The new events about @subject, but for tombstones, by subject id. */
GHashTable *ls_trial_arriving(const LsTrial *trial, const char *subject);

/* Adds to @history those of @events, which may be NULL, that would outlast the load. */
void ls_trial_add_lasting(const LsTrial *trial, const GPtrArray *events, GPtrArray *history);

/* Comes before the judging of links, for which it fills in gone and begins touched. */
bool ls_trial_judge_erasures(LsTrial *trial, GError **error);
bool ls_trial_judge_links(LsTrial *trial, GError **error);
bool ls_trial_judge_webhooks(LsTrial *trial, GError **error);
void ls_trial_judge_tokens(LsTrial *trial, LsKeyring *keyring);

/* The revocations that must go before @events, so that no two tokens in force have one name. */
GPtrArray *ls_recovery_settle_names(LsKeyring *keyring, const GPtrArray *events, GError **error);
