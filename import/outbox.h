#pragma once

#include "commands/outbox.h"
