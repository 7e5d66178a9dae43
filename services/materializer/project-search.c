#include "services/materializer/projection.h"
