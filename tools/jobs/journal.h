#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/checksum.h"
#include "tools/os/descriptor.h"

namespace chuhe::jobs {

/// A line of a work folder's files is texts joined by tabs. Their own tabs, line ends and
/// backslashes are escaped, so any bytes come back as they were.
[[nodiscard]] std::string join_fields(const std::vector<std::string>& fields);
[[nodiscard]] std::vector<std::string> split_fields(std::string_view line);

/// A file of finished items that survives `kill -9`: one line each, with a checksum, only ever
/// appended to. A last line that was cut short is dropped. Safe to use from any thread. Every
/// failure throws InputError.
class Journal {
public:
    enum class Mode : std::uint8_t { Read, Append };
    /// The result of an item: any texts.
    using Entry = std::vector<std::string>;

    /// Every checksum starts from it, so that the lines of another job do not pass for this one's.
    using Stamp = std::uint64_t;
    static constexpr Stamp kNoStamp = checksum("");

    /// To append is to create the file if need be, and to lock it against other writers.
    Journal(std::filesystem::path path, Mode mode, Stamp stamp = kNoStamp);

    ~Journal();

    /// These four see what the file held when it was opened, and not what was added since. Only an
    /// index of it is kept in memory.
    [[nodiscard]] std::size_t size() const { return index_.size(); }
    [[nodiscard]] bool contains(std::uint64_t item) const { return place_of(item) != nullptr; }
    /// The nth item, in ascending order.
    [[nodiscard]] std::uint64_t item_at(std::size_t n) const { return index_[n].item; }
    [[nodiscard]] std::optional<Entry> find(std::uint64_t item) const;

    void add(std::uint64_t item, const Entry& entry);

private:
    struct Place {
        std::uint64_t item = 0;
        std::int64_t offset = 0;
        std::size_t length = 0;
    };

    void build_index();
    [[nodiscard]] const Place* place_of(std::uint64_t item) const;
    [[noreturn]] void fail(const char* action) const;

    std::filesystem::path path_;
    Stamp stamp_;
    /// Open only to append, so that thousands of shards can be read together.
    os::Descriptor file_;
    /// Sorted by item.
    std::vector<Place> index_;

    std::mutex mutex_;
    /// Where the last whole line ends.
    std::int64_t end_ = 0;
    std::chrono::steady_clock::time_point synced_;
};

}  // namespace chuhe::jobs
