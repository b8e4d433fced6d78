// The current CBL: an index of slots, and then a CBR for each slot, in blocks. A deleted record
// keeps its blocks, and the index gives the order in which the live ones are shown.
#include <fmt/format.h>

#include <algorithm>
#include <compare>
#include <cstdint>
#include <utility>

#include "records/ccbridge/formats.h"
#include "support/refuse.h"

namespace chuhe::ccbridge {
namespace {

class Library {
public:
    Library(ByteStream bytes, std::size_t batch) : bytes_{std::move(bytes)}, batch_size_{batch} {
        constexpr std::size_t kHeaderSize = 64;
        constexpr std::size_t kSlotCountAt = 60;
        const std::string header = bytes_.take(kHeaderSize);
        if (header.size() < kHeaderSize) {
            refuse("the CCBridge library is cut short in its header");
        }
        const std::uint32_t version = number_of(header.substr(kCblSignature.size(), 4));
        if (version != 3) {
            refuse("CBL version {} is not known; 3 is read", version);
        }
        slots_ = number_of(header.substr(kSlotCountAt));
    }

    std::optional<Reading> operator()() {
        while (!batch_.empty() || read_batch()) {
            last_ = batch_.back();
            batch_.pop_back();
            if (std::optional<Reading> record = read_record(*last_)) {
                if (std::exchange(is_out_of_order_, false)) {
                    record->warnings.emplace_back(
                        "a library that comes through a pipe is read in the order in which it is "
                        "stored, which here is not the order in which CCBridge shows it");
                }
                return record;
            }
            ++missing_;
        }
        if (missing_ > 0) {
            refuse("the library is cut short; records that are missing: {}", missing_);
        }
        return std::nullopt;
    }

private:
    static constexpr std::uint64_t kIndexAt = 66'624;
    static constexpr std::size_t kSlotSize = 276;
    static constexpr std::uint64_t kBlockSize = 4096;
    static constexpr std::uint32_t kUnused = 0;
    static constexpr std::uint32_t kDeleted = 5;
    static constexpr std::uint32_t kLive = 7;

    /// Entries compare in the order in which they are read.
    struct Entry {
        std::uint32_t order = 0;
        std::uint32_t slot = 0;
        std::uint64_t offset = 0;
        std::uint32_t state = 0;
        std::uint32_t blocks = 0;
        std::uint32_t length = 0;

        auto operator<=>(const Entry&) const = default;
    };

    /// Finds the entries that come next. A pipe shows its index only once, and gives them all.
    bool read_batch() {
        if (!std::exchange(has_more_, false)) {
            return false;
        }
        bytes_.move_to(kIndexAt);
        std::uint64_t offset = kIndexAt + (std::uint64_t{slots_} * kSlotSize);
        for (std::uint32_t slot = 0; slot < slots_; ++slot) {
            const std::string bytes = bytes_.take(kSlotSize);
            if (bytes.size() < kSlotSize) {
                refuse(
                    "the library is cut short, or gives a false count: its index has {} of {} "
                    "slots",
                    slot, slots_);
            }
            FieldCursor fields{bytes};
            Entry entry{.slot = slot, .offset = offset, .state = fields.number() % 256};
            entry.order = fields.number();
            entry.blocks = fields.number();
            entry.length = fields.number();
            if (entry.state != kUnused) {
                constexpr std::uint64_t kPastAnyFile = std::uint64_t{1} << 60;
                offset = std::min(offset + (entry.blocks * kBlockSize), kPastAnyFile);
            }
            if (entry.state != kUnused && entry.state != kDeleted && (!last_ || *last_ < entry)) {
                consider(entry);
            }
        }
        if (bytes_.can_go_back()) {
            std::ranges::sort_heap(batch_);
        } else {
            is_out_of_order_ = !std::ranges::is_sorted(batch_);
        }
        std::ranges::reverse(batch_);
        return !batch_.empty();
    }

    void consider(const Entry& entry) {
        batch_.push_back(entry);
        if (bytes_.can_go_back()) {
            std::ranges::push_heap(batch_);
            if (batch_.size() > batch_size_) {
                std::ranges::pop_heap(batch_);
                batch_.pop_back();
                has_more_ = true;
            }
        }
    }

    /// Nothing if the file ends before the record.
    std::optional<Reading> read_record(const Entry& entry) {
        const auto damaged = [&entry](std::string_view cause) {
            return Reading{
                .error = fmt::format("slot {} of the index is damaged: {}", entry.slot + 1, cause)};
        };
        if (entry.state != kLive) {
            return damaged(fmt::format("its state {} is not known", entry.state));
        }
        if (entry.length == 0 || entry.length > entry.blocks * kBlockSize) {
            return damaged(
                fmt::format("it gives {} bytes in {} blocks", entry.length, entry.blocks));
        }
        bytes_.move_to(entry.offset);
        const std::string bytes =
            bytes_.take(std::min<std::size_t>(entry.length, kLargestGame + 1));
        return bytes.empty() ? std::nullopt : std::optional{read_cbr(bytes)};
    }

    ByteStream bytes_;
    std::size_t batch_size_;
    std::uint32_t slots_ = 0;
    /// The next entry is the last.
    std::vector<Entry> batch_;
    bool has_more_ = true;
    std::optional<Entry> last_;
    bool is_out_of_order_ = false;
    std::size_t missing_ = 0;
};

}  // namespace

GameSource cbl_source(ByteStream bytes, std::size_t batch) {
    return Library{std::move(bytes), batch};
}

}  // namespace chuhe::ccbridge
