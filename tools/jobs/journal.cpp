#include "tools/jobs/journal.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <tuple>
#include <utility>

#include "support/refuse.h"
#include "support/text.h"
#include "tools/os/file.h"

namespace chuhe::jobs {
namespace {

constexpr std::string_view kSpecialBytes = "\t\n\r\\";
constexpr std::string_view kEscapeLetters = "tnr\\";

/// The item, the entry's fields, and a checksum of those.
std::string journal_line(std::uint64_t item, Journal::Entry fields, Journal::Stamp stamp) {
    fields.insert(fields.begin(), std::to_string(item));
    const std::string body = join_fields(fields);
    return fmt::format("{}\t{:016x}", body, checksum(body, stamp));
}

std::optional<std::pair<std::uint64_t, Journal::Entry>> parse_journal_line(std::string_view line,
                                                                           Journal::Stamp stamp) {
    Journal::Entry fields = split_fields(line);
    const std::optional<std::uint64_t> item = parse_integer<std::uint64_t>(fields.front());
    const std::string_view body = line.substr(0, line.rfind('\t'));
    if (!item || fields.size() < 2 ||
        fields.back() != fmt::format("{:016x}", checksum(body, stamp))) {
        return std::nullopt;
    }
    fields.pop_back();
    fields.erase(fields.begin());
    return std::pair{*item, std::move(fields)};
}

}  // namespace

std::string join_fields(const std::vector<std::string>& fields) {
    std::string line;
    for (const std::string& field : fields) {
        if (&field != fields.data()) {
            line += '\t';
        }
        for (const char byte : field) {
            if (const std::size_t at = kSpecialBytes.find(byte); at != std::string_view::npos) {
                line += {'\\', kEscapeLetters[at]};
            } else {
                line += byte;
            }
        }
    }
    return line;
}

std::vector<std::string> split_fields(std::string_view line) {
    std::vector<std::string> fields(1);
    bool escaped = false;
    for (const char byte : line) {
        if (std::exchange(escaped, false)) {
            const std::size_t at = kEscapeLetters.find(byte);
            fields.back() += at != std::string_view::npos ? kSpecialBytes[at] : byte;
        } else if (byte == '\\') {
            escaped = true;
        } else if (byte == '\t') {
            fields.emplace_back();
        } else if (byte != '\r') {  // A copy made on Windows may have gained these.
            fields.back() += byte;
        }
    }
    return fields;
}

Journal::Journal(std::filesystem::path path, Mode mode, Stamp stamp)
    : path_{std::move(path)}, stamp_{stamp} {
    if (mode == Mode::Append) {
        file_ = os::open_file(path_, os::Access::Write);
        if (!file_.is_open()) {
            fail("write");
        }
        if (!os::claim(file_)) {
            refuse("{} is in use by another run", path_.string());
        }
    }
    build_index();
}

Journal::~Journal() {
    if (file_.is_open()) {
        std::ignore = os::sync_to_disk(file_.number());
    }
}

void Journal::build_index() {
    std::ifstream file{path_, std::ios::binary};
    std::string line;
    for (std::size_t number = 1; std::getline(file, line) && !file.eof(); ++number) {
        if (const auto parsed = parse_journal_line(line, stamp_)) {
            index_.push_back({parsed->first, end_, line.size()});
        } else if (!split_words(line).empty()) {
            refuse(
                "{}:{}: the line is damaged, or comes from a run with other settings than this "
                "folder's; delete it to have its work done again",
                path_.string(), number);
        }
        end_ += static_cast<std::int64_t>(line.size()) + 1;
    }
    if (!file.eof()) {
        fail("read");
    }
    std::ranges::sort(index_, {}, &Place::item);
    if (const auto twice = std::ranges::adjacent_find(index_, {}, &Place::item);
        twice != index_.end()) {
        refuse("{} holds item {} twice", path_.string(), twice->item);
    }
    if (file_.is_open() && !line.empty() && !os::cut_to(file_, end_)) {
        fail("write");
    }
}

const Journal::Place* Journal::place_of(std::uint64_t item) const {
    const auto found = std::ranges::lower_bound(index_, item, {}, &Place::item);
    return found != index_.end() && found->item == item ? &*found : nullptr;
}

std::optional<Journal::Entry> Journal::find(std::uint64_t item) const {
    const Place* const place = place_of(item);
    if (place == nullptr) {
        return std::nullopt;
    }
    const os::Descriptor file = os::open_file(path_, os::Access::Read);
    std::string line(place->length, '\0');
    if (!file.is_open() || os::read_at(file, line, place->offset) < 0) {
        fail("read");
    }
    auto parsed = parse_journal_line(line, stamp_);
    if (!parsed || parsed->first != item) {
        refuse("{} changed while it was being read", path_.string());
    }
    return std::move(parsed->second);
}

void Journal::add(std::uint64_t item, const Entry& entry) {
    const std::string line = journal_line(item, entry, stamp_) + '\n';
    const std::scoped_lock lock{mutex_};
    // After a failure `end_` stays where it was, so the next line overwrites the fragment.
    std::int64_t offset = end_;
    for (std::string_view rest = line; !rest.empty();) {
        const std::int64_t written = os::write_at(file_, rest, offset);
        if (written <= 0) {
            fail("write");
        }
        rest.remove_prefix(static_cast<std::size_t>(written));
        offset += written;
    }
    end_ = offset;
    // The write is enough if the process is killed. Surviving a power cut takes a slow sync.
    if (const auto now = std::chrono::steady_clock::now();
        now - synced_ >= std::chrono::seconds{1}) {
        if (!os::sync_to_disk(file_.number())) {
            fail("write");
        }
        synced_ = now;
    }
}

void Journal::fail(const char* action) const {
    const std::string cause = os::last_error();
    const bool keeps_work = file_.is_open() && end_ > 0;
    refuse("cannot {} {}: {}{}", action, path_.string(), cause,
           keeps_work ? "; the work in it is safe, and can be resumed" : "");
}

}  // namespace chuhe::jobs
