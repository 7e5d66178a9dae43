#include "services/materializer/numbers.h"

bool ls_numbers_assign(LsDb *db, const GPtrArray *events, GError **error)
{
    return true;
}
