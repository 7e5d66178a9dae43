#include "common/tag-aliases.h"
#include "common/tag.h"
#include "services/materializer/projection.h"

void ls_project_tag_aliases(const GPtrArray *events, LsState *state)
{
    g_autoptr(GTree) aliases = ls_tag_aliases_fold(events);
    ls_state_add_subject(state, events, NULL, NULL);

    for (GTreeNode *node = g_tree_node_first(aliases); node; node = g_tree_node_next(node)) {
        const LsTagAlias *target = g_tree_node_value(node);
        g_autofree char *key = ls_tag_key(g_tree_node_key(node));
        LsRow row = ls_row_begin(state->rows[LS_TABLE_TAG_ALIASES]);
        ls_row_text(row, LS_TAGS_SUBJECT_ID);
        ls_row_text(row, g_tree_node_key(node));
        ls_row_text(row, key);
        ls_row_text(row, target->to_slug);
        ls_row_text(row, target->to_name);
    }
}
