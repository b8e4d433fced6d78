#include "engine/engine.h"

namespace chuhe {

std::string_view version() {
    return CHUHE_VERSION;
}

}  // namespace chuhe
