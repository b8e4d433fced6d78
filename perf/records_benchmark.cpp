// How fast games with Chinese moves are read, and whether memory grows with the file. The games are
// random, as long as a master game, and made again and again by the stream, so no file is needed.
// Also whether the time to annotate a game grows faster than its length.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <istream>
#include <new>
#include <streambuf>
#include <string>
#include <utility>

#include "bitboard/movegen.h"
#include "records/books/open.h"
#include "records/reader.h"
#include "records/review/annotation.h"
#include "records/writer.h"
#include "support/random.h"

namespace {

using namespace chuhe;

constexpr std::size_t kPlies = 88;
constexpr std::int64_t kDistinctGames = 500;

/// Counted by this program's operator new, which keeps each block's size in front of it.
std::size_t heap_bytes = 0;
std::size_t peak_heap_bytes = 0;
constexpr std::size_t kSizeField = alignof(std::max_align_t);

std::string random_games(const WriteOptions& options) {
    Random random{1};
    GameWriter writer{options};
    std::string bytes;
    for (std::int64_t count = 0; count < kDistinctGames;) {
        Game game;
        for (MoveList moves = legal_moves(game.position());
             !moves.empty() && game.moves().size() < kPlies; moves = legal_moves(game.position())) {
            game.play(moves[random.below(moves.size())]);
        }
        if (game.moves().size() == kPlies) {
            GameTree tree{game};
            for (const char* tag : {"Event", "Site", "Date", "Round", "Red", "Black"}) {
                tree.set_tag(tag, "全國象棋甲級聯賽");
            }
            bytes += writer.write(tree).bytes;
            ++count;
        }
    }
    return bytes;
}

class RepeatingBuffer : public std::streambuf {
public:
    RepeatingBuffer(std::string& bytes, std::int64_t times) : bytes_{bytes}, times_{times} {}

protected:
    int_type underflow() override {
        if (times_-- <= 0) {
            return traits_type::eof();
        }
        setg(bytes_.data(), bytes_.data(), bytes_.data() + bytes_.size());
        return traits_type::to_int_type(bytes_[0]);
    }

private:
    std::string& bytes_;
    std::int64_t times_;
};

/// Reads `games` games, and if there is a `writer`, writes each. Gives the peak of the heap.
double stream_games(benchmark::State& state, std::string& bytes, std::int64_t games,
                    GameWriter* writer) {
    const std::size_t before = peak_heap_bytes = heap_bytes;
    RepeatingBuffer buffer{bytes, games / kDistinctGames};
    std::istream input{&buffer};
    for (GameReader reader{input}; const std::optional<Reading> reading = reader.next();) {
        games -= reading->is_good() && reading->game->size() == kPlies ? 1 : 0;
        if (writer != nullptr && reading->game) {
            benchmark::DoNotOptimize(writer->write(*reading->game));
        }
    }
    if (games != 0) {
        state.SkipWithError("some games were misread");
    }
    return static_cast<double>(peak_heap_bytes - before);
}

void chinese_games(benchmark::State& state, Encoding encoding, bool convert) {
    constexpr std::int64_t kGames = 20'000;
    std::string bytes = random_games({.notation = Notation::Chinese, .encoding = encoding});
    GameWriter to_iccs{{}};
    GameWriter* const writer = convert ? &to_iccs : nullptr;
    const double peak_of_a_tenth = stream_games(state, bytes, kGames / 10, writer);
    double peak = 0;
    while (state.KeepRunning()) {
        peak = stream_games(state, bytes, kGames, writer);
    }
    state.counters["games"] = {kGames, benchmark::Counter::kIsIterationInvariantRate};
    state.counters["heap_kb"] = peak / 1024;
    state.counters["heap_vs_tenth"] = peak / peak_of_a_tenth;
}

BENCHMARK_CAPTURE(chinese_games, read_utf8, Encoding::Utf8, false)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(chinese_games, read_gbk, Encoding::Gb18030, false)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(chinese_games, read_big5, Encoding::Big5, false)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(chinese_games, convert_gbk, Encoding::Gb18030, true)
    ->Unit(benchmark::kMillisecond);

/// Without captures, so that every earlier position could come back.
Game quiet_game(std::size_t plies) {
    Random random{1};
    Game game;
    while (game.moves().size() < plies) {
        const MoveList moves = legal_quiets(game.position());
        if (moves.empty()) {
            game.undo();
            game.undo();
        } else {
            game.play(moves[random.below(moves.size())]);
        }
    }
    return game;
}

/// A long game against its ten parts, since some positions cost more than others at any length.
void annotate_long_game(benchmark::State& state) {
    constexpr std::size_t kPartPlies = Game::kMaxPlies / 10;
    Engine engine;
    engine.set_option("Hash", "1");
    const auto time_of = [&engine](const Game& game) {
        const std::clock_t start = std::clock();
        GameTree tree{game};
        annotate(tree, review_game(engine, *built_in_book(), game, {.depth = 1}));
        benchmark::DoNotOptimize(GameWriter{{}}.write(tree));
        return static_cast<double>(std::clock() - start);
    };
    const Game whole = quiet_game(Game::kMaxPlies);
    double whole_time = 0;
    double parts_time = 0;
    while (state.KeepRunning()) {
        whole_time += time_of(whole);
        Game part;
        for (const Move move : whole.moves()) {
            part.play(move);
            if (part.moves().size() == kPartPlies) {
                parts_time += time_of(part);
                part = Game{part.position(), part.counters()};
            }
        }
    }
    state.counters["time_vs_tenth"] = whole_time / (parts_time / 10);
}

BENCHMARK(annotate_long_game)->Unit(benchmark::kMillisecond);

void* allocate(std::size_t size, std::size_t alignment) {
    const std::size_t front = std::max(alignment, kSizeField);
    auto* const block =
        static_cast<std::byte*>(std::aligned_alloc(front, ((size / front) + 2) * front));
    if (block == nullptr) {
        throw std::bad_alloc{};
    }
    std::memcpy(block, &size, sizeof size);
    peak_heap_bytes = std::max(peak_heap_bytes, heap_bytes += size);
    return block + front;
}

void release(void* memory, std::size_t alignment) {
    if (memory != nullptr) {
        std::byte* const block = static_cast<std::byte*>(memory) - std::max(alignment, kSizeField);
        std::size_t size = 0;
        std::memcpy(&size, block, sizeof size);
        heap_bytes -= size;
        std::free(block);
    }
}

}  // namespace

[[gnu::noinline]] void* operator new(std::size_t size) {
    return allocate(size, 1);
}
[[gnu::noinline]] void* operator new(std::size_t size, std::align_val_t alignment) {
    return allocate(size, static_cast<std::size_t>(alignment));
}
[[gnu::noinline]] void operator delete(void* memory) noexcept {
    release(memory, 1);
}
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
    release(memory, 1);
}
[[gnu::noinline]] void operator delete(void* memory, std::align_val_t alignment) noexcept {
    release(memory, static_cast<std::size_t>(alignment));
}
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/,
                                       std::align_val_t alignment) noexcept {
    release(memory, static_cast<std::size_t>(alignment));
}
