#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "tools/os/child_process.h"
#include "tools/os/file.h"

namespace chuhe::jobs {

/// The files that one run reads and writes, so that none is written over by the run itself. They
/// are known by identity: a link, another spelling or a redirection is the same file.
class RunFiles {
public:
    /// Tells the user where unfinished results are. It must not throw.
    using Teller = std::function<void(std::string_view)>;

    explicit RunFiles(Teller teller) : teller_{std::move(teller)} {}

    /// The file need not exist yet.
    void add_input(const std::filesystem::path& path);
    void add_input(os::Stream stream);
    /// The program, and every file that one of its arguments names, such as a script.
    void add_program(const os::Launch& launch);
    /// Lets this input be an output too. Its older bytes are then kept beside it.
    void allow_rewriting(const std::filesystem::path& path) { rewritten_ = path; }
    /// Throws InputError if it is one of the inputs, or one of the outputs already.
    void add_output(const std::filesystem::path& path);

    [[nodiscard]] bool reads(const std::filesystem::path& path) const {
        return File::at(path).is_among(inputs_);
    }
    /// These throw InputError for one of the inputs.
    void require_no_input(const std::filesystem::path& path) const;
    void require_no_input(os::Stream stream) const;

    void tell(std::string_view message) const { teller_(message); }

private:
    struct File {
        std::optional<os::FileId> id{};
        /// What a file that does not exist yet is known by.
        std::filesystem::path place{};

        [[nodiscard]] static File at(const std::filesystem::path& path);
        [[nodiscard]] bool is_among(const std::vector<File>& files) const;
    };

    Teller teller_;
    std::vector<File> inputs_;
    std::vector<File> outputs_;
    std::filesystem::path rewritten_;
};

/// Whether two paths lead to one name in one folder, whether or not a file is there.
[[nodiscard]] bool is_same_place(const std::filesystem::path& a, const std::filesystem::path& b);

}  // namespace chuhe::jobs
