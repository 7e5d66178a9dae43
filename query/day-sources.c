#include "query/days/source.h"

const LsDaySource *const ls_day_sources[] = {
    NULL,
};
