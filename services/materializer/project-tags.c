#include "common/tag-renames.h"
#include "common/tag.h"
#include "services/materializer/projection.h"

void ls_project_tag_aliases(const GPtrArray *events, LsState *state)
{
    g_autoptr(LsTagRenames) renames = ls_tag_renames_fold(events);
    g_autoptr(GTree) aliases = ls_tag_renames_aliases(renames);
    ls_state_add_subject(state, events, NULL, NULL);
    for (GTreeNode *node = g_tree_node_first(aliases); node; node = g_tree_node_next(node)) {
        const LsTagAlias *alias = g_tree_node_value(node);
        g_autofree char *key = ls_tag_key(alias->given_as);
        LsRow row = ls_row_begin(state->rows[LS_TABLE_TAG_ALIASES]);
        ls_row_text(row, LS_TAGS_SUBJECT_ID);
        ls_row_text(row, g_tree_node_key(node));
        ls_row_text(row, key);
        ls_row_text(row, alias->to_slug);
        ls_row_text(row, alias->to_name);
        ls_row_text(row, alias->given_as);
        ls_row_time(row, alias->renamed_at);
        ls_row_bool(row, alias->binds_machines);
    }
}
