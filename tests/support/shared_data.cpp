#include "tests/support/shared_data.h"

#include <fstream>
#include <sstream>

namespace chuhe::test {

std::filesystem::path shared_path(std::string_view name) {
    return std::filesystem::path{CHUHE_SHARED_DATA} / name;
}

std::vector<std::vector<std::string>> shared_rows(std::string_view name, char separator) {
    std::vector<std::vector<std::string>> rows;
    std::ifstream file{shared_path(name)};
    for (std::string line; std::getline(file, line);) {
        std::istringstream fields{line};
        rows.emplace_back();
        for (std::string field; std::getline(fields, field, separator);) {
            rows.back().push_back(field);
        }
    }
    return rows;
}

}  // namespace chuhe::test
