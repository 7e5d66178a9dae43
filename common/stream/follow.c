#include "common/stream/internal.h"
