#pragma once

#include "support/public/chuhe/error.h"
