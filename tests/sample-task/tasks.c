/* Takes the place of subjects/tasks.c, with a task of the sort that the product's own are not: it is about
 * todos, it recurs, and the fold of its subject knows nothing of it. */
#include "subjects/task.h"
#include "subjects/todo/events.h"

const LsTask ls_tasks[] = {
    { "remind", "todo.item", "reminder", &ls_item_created, &ls_item_updated,
      .interval = 100 * G_TIME_SPAN_MILLISECOND },
    { NULL },
};
