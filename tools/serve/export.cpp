#include "tools/serve/export.h"

#include "support/binary_file.h"
#include "support/refuse.h"
#include "tools/jobs/output_file.h"
#include "tools/os/program.h"

namespace chuhe::web {
namespace {

namespace fs = std::filesystem;

bool holds_page(const fs::path& folder) {
    return fs::exists(folder / "chuhe/services.wasm");
}

/// The program is in build/, in PREFIX/bin or in PREFIX/libexec/chuhe/TIER.
fs::path installed_page() {
    const fs::path home = os::own_folder();
    for (const char* const prefix : {".", "..", "../../.."}) {
        if (const fs::path page = home / prefix / "share/chuhe/page"; holds_page(page)) {
            return page;
        }
    }
    refuse("this build has no static page; docs/javascript.md says how to make it");
}

}  // namespace

void export_page(const fs::path& folder) {
    try {
        if (fs::exists(folder) && !fs::is_empty(folder) && !holds_page(folder)) {
            refuse("{} holds other files; name a new or empty folder", folder.string());
        }
        const fs::path page = installed_page();
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator{page}) {
            if (entry.is_regular_file()) {
                const fs::path target = folder / entry.path().lexically_relative(page);
                fs::create_directories(target.parent_path());
                jobs::write_file(target, read_bytes(entry.path(), entry.file_size()));
            }
        }
    } catch (const fs::filesystem_error& error) {
        refuse("cannot write the page to {}: {}", folder.string(), error.code().message());
    }
}

}  // namespace chuhe::web
