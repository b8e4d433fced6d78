#include "tools/tablebase/plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <system_error>

#include "search/tablebase/table_file.h"
#include "support/refuse.h"
#include "support/text.h"
#include "tools/tablebase/retrograde.h"

namespace chuhe::tablebase {
namespace {

constexpr std::array<std::string_view, 9> kGuards{"",   "A",   "B",   "AA",  "AB",
                                                  "BB", "AAB", "ABB", "AABB"};

/// The largest sets of a collection. The others follow by captures.
std::vector<std::string> largest_in(const std::string& name) {
    const bool basic = equals_ignoring_case(name, "basic");
    if (!basic && !equals_ignoring_case(name, "one-attacker")) {
        return {name};
    }
    std::vector<std::string> names;
    for (const char attacker : {'R', 'N', 'C', 'P'}) {
        for (const std::string_view guards : kGuards) {
            if (!basic || guards.size() <= 2) {
                names.push_back(fmt::format("K{}{}KAABB", attacker, guards));
            }
        }
    }
    if (basic) {
        names.insert(names.end(), {"KPPKAABB", "KNPKAABB", "KCPKAABB", "KNNKAABB", "KCCKAABB"});
    }
    return names;
}

void add_with_smaller(const Material& material, std::vector<Material>& sets) {
    if (std::ranges::find(sets, material) == sets.end()) {
        for (const Material& smaller : material.after_captures()) {
            add_with_smaller(smaller, sets);
        }
        sets.push_back(material);
    }
}

void read_through(const TableFile& file, const Crew& crew) {
    crew.for_each(blocks_in(file.layout()), 16, [&file](std::size_t block) {
        std::vector<Dtm> entries(kBlockSize);
        file.read_block(block, entries);
    });
}

/// The longer a table's rows, the better it packs.
std::uint64_t packed_size_of(const Layout& layout) {
    return 4096 + (layout.size() / 24) + (2 * layout.rows() * 6);
}

}  // namespace

std::vector<Material> sets_named(std::span<const std::string> names) {
    std::vector<Material> sets;
    for (const std::string& name : names) {
        for (const std::string& largest : largest_in(name)) {
            add_with_smaller(Material::parse(largest), sets);
        }
    }
    return sets;
}

Plan::Plan(const std::vector<Material>& sets, const std::filesystem::path& folder,
           const Crew& crew) {
    for (const Material& material : sets) {
        const std::filesystem::path path = folder / file_name_of(material);
        if (std::error_code ignored; std::filesystem::exists(path, ignored)) {
            try {
                read_through(TableFile{path}, crew);
                continue;
            } catch (const InputError& fault) {
                if (!is_own_file(path)) {
                    refuse("{}; move it out of the way", fault.what());
                }
                damage.emplace_back(fault.what());
            }
        }
        const Layout layout{material};
        missing.push_back(material);
        entries += layout.size();
        memory = std::max(memory, bytes_to_solve(material));
        disk += packed_size_of(layout);
    }
}

}  // namespace chuhe::tablebase
